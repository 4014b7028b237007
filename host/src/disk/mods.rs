//! Reads mods and themes from their folders and packs.

use super::bundled::bundled_mods;
use super::read::{entries, read_bytes};
use crate::content::{
    self, Content, DATA_FOLDER, FileListing, MAIN_SCRIPT, MANIFEST_FILE, MAX_LISTED_FILES,
    ModFiles, PACK_LIMIT, PackAuthor, SCRIPTS_FOLDER, SizeLimit, THEME_FOLDER, THEME_LIMIT,
    ThemeFiles, is_clutter, not_a_mod,
};
use crate::diagnostic::{Diagnostic, Result};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use walkdir::WalkDir;

/// The files of a folder by their names in the mod. One that is known not to be readable has the
/// reason, which matters only if it turns out to be part of the mod.
type FolderFiles = BTreeMap<String, Result<PathBuf, Diagnostic>>;

/// Loads the bundled mods and those at `paths`, each of which replaces any earlier one of its id.
pub fn load_content(paths: &[PathBuf]) -> Result<Content> {
    content::load(read_with_bundled(paths)?)
}

/// The files of the bundled mods, and then of those at `paths`.
pub fn read_with_bundled(paths: &[PathBuf]) -> Result<Vec<ModFiles>> {
    let mut mods = bundled_mods();
    for path in paths {
        mods.push(read_mod(path)?);
    }
    Ok(mods)
}

/// The files of the mod in a folder, a pack or a zip.
pub fn read_mod(path: &Path) -> Result<ModFiles> {
    if path.is_file() && !path.ends_with(MANIFEST_FILE) {
        return Ok(content::unpack(path, &read_bytes(path, PACK_LIMIT)?)?);
    }
    if !path.is_dir() {
        let reason = if path.exists() { "it is not a folder" } else { "there is no such folder" };
        return Err(not_a_mod(path, reason).into());
    }
    let read = |file: &Result<PathBuf, Diagnostic>, _: &Path, limit: SizeLimit| {
        read_bytes(&file.clone()?, limit)
    };
    Ok(FileListing { root: path, files: &list_files(path)?, read }.read_mod()?)
}

/// `path`, or the one folder in it that has a manifest if it has none itself. Unzipping often puts
/// a mod's folder inside another.
pub fn find_mod_folder(path: &Path) -> PathBuf {
    let has_manifest = |folder: &Path| {
        let files = entries(folder).unwrap_or_default();
        files.iter().any(|file| file_name(file).eq_ignore_ascii_case(MANIFEST_FILE))
    };
    if has_manifest(path) {
        return path.to_owned();
    }
    let mut inner = entries(path).unwrap_or_default();
    inner.retain(|folder| has_manifest(folder));
    if let [only] = &inner[..] { only.clone() } else { path.to_owned() }
}

/// Who wrote the archive at `path`, or `None` if it cannot be read as one.
pub fn author_of_pack(path: &Path) -> Option<PackAuthor> {
    content::pack_author(&read_bytes(path, PACK_LIMIT).ok()?)
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Lists only the places where a mod's own files can be, since its code may have a great many.
fn list_files(root: &Path) -> Result<FolderFiles> {
    let mut files = FolderFiles::new();
    for path in entries(root)? {
        let name = file_name(&path);
        if name.eq_ignore_ascii_case(DATA_FOLDER)
            || (name.eq_ignore_ascii_case(SCRIPTS_FOLDER) && has_main_script(&path))
        {
            for inner in entries(&path)? {
                list_tree(format!("{name}/{}", file_name(&inner)), &inner, &mut files);
            }
        } else if name.eq_ignore_ascii_case(THEME_FOLDER) {
            for (inner, file) in list_theme(&path)? {
                files.insert(format!("{name}/{inner}"), file);
            }
        } else if path.exists() {
            files.insert(name, Ok(path));
        }
    }
    Ok(files)
}

/// Without one, the folder holds whatever else its author calls scripts.
fn has_main_script(folder: &Path) -> bool {
    let is_main = |file: &PathBuf| {
        format!("{SCRIPTS_FOLDER}/{}", file_name(file)).eq_ignore_ascii_case(MAIN_SCRIPT)
    };
    entries(folder).is_ok_and(|files| files.iter().any(is_main))
}

/// Adds the file at `path`, or all those under it. `name` is what the mod calls it.
fn list_tree(name: String, path: &Path, files: &mut FolderFiles) {
    if is_clutter(&file_name(path)) {
        return;
    }
    if !path.is_dir() {
        files.insert(name, Ok(path.to_owned()));
        return;
    }

    let name_of = |inner: &Path| {
        let parts = inner.strip_prefix(path).unwrap_or(inner).iter();
        parts.fold(name.clone(), |name, part| format!("{name}/{}", part.display()))
    };
    // Whatever stops the listing is given this name, so that it counts as the problem of one of its files.
    let is_script = name.to_ascii_lowercase().starts_with(SCRIPTS_FOLDER);
    let unlisted = format!("{name}/*.{}", if is_script { "lua" } else { "toml" });
    let walk = WalkDir::new(path).follow_links(true).into_iter();
    for (count, entry) in
        walk.filter_entry(|entry| !is_clutter(&file_name(entry.path()))).enumerate()
    {
        if count == MAX_LISTED_FILES {
            let message = format!("{} is over the limit of {count} files", path.display());
            files.insert(unlisted, Err(Diagnostic::error(message)));
            return;
        }
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) => _ = files.insert(name_of(entry.path()), Ok(entry.into_path())),
            Err(error) => {
                let place = error.path().unwrap_or(path);
                let name = if place.is_dir() { unlisted.clone() } else { name_of(place) };
                let message = format!("cannot read {}: {error}", path.display());
                files.insert(name, Err(Diagnostic::error(message)));
            }
        }
    }
}

/// A link in a theme could put any of the player's files into an export.
fn unless_link(path: PathBuf) -> Result<PathBuf, Diagnostic> {
    if path.is_symlink() {
        let problem = Diagnostic::error(format!("{} is a link", path.display()));
        return Err(problem.hint("copy the file into the theme's folder"));
    }
    Ok(path)
}

/// The files under a theme's `folder`, by their paths from it. No link is followed, and a subfolder
/// that cannot be listed has no files.
fn list_theme(folder: &Path) -> Result<FolderFiles> {
    let mut files = FolderFiles::new();
    for top in entries(folder)? {
        let walk = WalkDir::new(top).follow_root_links(false).into_iter();
        let wanted = walk.filter_entry(|entry| !is_clutter(&file_name(entry.path())));
        for entry in wanted.take(MAX_LISTED_FILES).flatten() {
            if !entry.file_type().is_dir() {
                let steps = entry.path().strip_prefix(folder).unwrap_or(entry.path()).iter();
                let steps: Vec<_> = steps.map(|step| step.to_string_lossy()).collect();
                files.insert(steps.join("/"), unless_link(entry.path().into()));
            }
        }
    }
    Ok(files)
}

/// The files of the theme in `folder`, which need not exist.
pub fn read_theme(folder: &Path) -> Result<ThemeFiles> {
    let files = list_theme(folder)?;
    let read = |path: &str| read_bytes(&files[path].clone()?, THEME_LIMIT);
    Ok(ThemeFiles::read(folder.into(), files.keys().map(String::as_str), read)?)
}

/// The style sheet of the theme in `folder`, which must have one.
pub fn read_required_style_sheet(folder: &Path) -> Result<Arc<str>> {
    match read_theme(folder)?.sheet()? {
        Some(sheet) => Ok(sheet),
        None => Err(ThemeFiles::missing_sheet_error(folder).into()),
    }
}
