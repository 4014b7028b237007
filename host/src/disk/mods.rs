//! Reads mods and themes from their folders and packs.

use super::bundled::bundled_mods;
use super::read::{entries, read_bytes, read_source};
use crate::content::{
    self, Content, MAX_FILES, MODULE_LIMIT, ModFiles, PACK_LIMIT, THEME_LIMIT, ThemeFiles,
    check_all_data, is_theme_file,
};
use crate::diagnostic::{Diagnostic, Result};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Loads the bundled mods and those at `paths`, each of which replaces any earlier one of its id.
pub fn load_content(paths: &[PathBuf]) -> Result<Content> {
    let mut mods = bundled_mods();
    for path in paths {
        mods.push(read_mod(path)?);
    }
    content::load(mods)
}

/// The files of the mod in a folder or a pack.
pub fn read_mod(path: &Path) -> Result<ModFiles> {
    if path.is_file() && !path.ends_with("mod.toml") {
        return Ok(content::unpack(path, &read_bytes(path, PACK_LIMIT)?)?);
    }
    let manifest_path = path.join("mod.toml");
    if !manifest_path.exists() {
        return Err(not_a_mod(path).into());
    }
    let mut data_paths = entries(&path.join("data"))?;
    data_paths.retain(|file| file.extension().is_some_and(|end| end.eq_ignore_ascii_case("toml")));
    if data_paths.len() > MAX_FILES {
        let message = format!("{} is over the limit of {MAX_FILES} data files", path.display());
        return Err(Diagnostic::error(message).hint("join some of them").into());
    }

    let mut files = ModFiles::from_manifest(read_source(&manifest_path)?);
    for data_path in data_paths {
        files.data.push(read_source(&data_path)?);
        check_all_data(path, files.data.iter().chain([&files.manifest]))?;
    }
    let module_path = path.join("mod.wasm");
    if module_path.exists() {
        files.module = Some(read_bytes(&module_path, MODULE_LIMIT)?.into());
    }
    files.theme = read_theme(&path.join("theme"))?;
    Ok(files)
}

fn not_a_mod(path: &Path) -> Diagnostic {
    let reason = if path.is_dir() {
        "it has no mod.toml"
    } else if path.exists() {
        "it is not a folder"
    } else {
        "there is no such folder"
    };
    Diagnostic::error(format!("{} is not a mod: {reason}", path.display()))
        .hint("name the folder that holds mod.toml")
}

/// The files of the theme in `folder`, which need not exist.
pub fn read_theme(folder: &Path) -> Result<ThemeFiles> {
    let mut theme = ThemeFiles { folder: folder.into(), ..ThemeFiles::default() };
    let mut total_size = 0;
    for path in entries(folder)? {
        let Some(name) = path.file_name().and_then(|name| name.to_str()) else { continue };
        if !is_theme_file(name) {
            continue;
        }
        // A link could put any of the player's files into an export.
        if path.is_symlink() {
            let problem = Diagnostic::error(format!("{} is a link", path.display()));
            return Err(problem.hint("copy the file into the theme's folder").into());
        }
        let bytes = read_bytes(&path, THEME_LIMIT)?;
        total_size += bytes.len() as u64;
        THEME_LIMIT.check(total_size, folder)?;
        theme.files.insert(name.into(), bytes);
    }
    Ok(theme)
}

/// The style sheet of the theme in `folder`, which must have one.
pub fn read_required_style_sheet(folder: &Path) -> Result<Arc<str>> {
    match read_theme(folder)?.sheet()? {
        Some(sheet) => Ok(sheet),
        None => Err(ThemeFiles::missing_sheet_error(folder).into()),
    }
}
