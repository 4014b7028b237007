//! A mod as one `.shiver` file: a zip archive of its `mod.toml`, `data/*.toml`, `mod.wasm` and theme.
//!
//! A pack is only ever read into memory, so no name in it can lead to a file being written.

use super::files::{DATA_FILE_LIMIT, MAX_FILES, MODULE_LIMIT, ModFiles, check_all_data};
use super::text::{SizeLimit, decode_source};
use super::theme::{THEME_LIMIT, ThemeFiles, is_theme_file};
use crate::diagnostic::Diagnostic;
use std::io::{Cursor, Write};
use std::path::Path;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

pub const EXTENSION: &str = "shiver";
/// The most that a pack is, and that all its files are once unpacked.
pub const PACK_LIMIT: SizeLimit = SizeLimit { mebibytes: 64, subject: "a pack" };

/// The mod in the pack whose bytes are `bytes`, and which errors call `path`.
pub fn unpack(path: &Path, bytes: &[u8]) -> Result<ModFiles, Diagnostic> {
    let unfit = |why: String| {
        Diagnostic::error(format!("{} is not a mod: {why}", path.display()))
            .hint("name a mod's folder, or a pack from `shiver mod pack`")
    };
    let bytes = Cursor::new(bytes);
    let mut archive = ZipArchive::new(bytes).map_err(|error| unfit(error.to_string()))?;
    if archive.len() > MAX_FILES {
        return Err(unfit(format!("it is over the limit of {MAX_FILES} files")));
    }
    let (mut manifest, mut data, mut module, mut total) = (None, Vec::new(), None, 0);
    let mut theme = ThemeFiles { folder: path.join("theme"), ..ThemeFiles::default() };
    for n in 0..archive.len() {
        let entry = archive.by_index(n).map_err(|error| unfit(error.to_string()))?;
        let name = String::from_utf8_lossy(entry.name_raw()).into_owned();
        if name.starts_with('/')
            || name.contains(['\\', ':'])
            || name.split('/').any(|it| it == "..")
        {
            return Err(unfit(format!("{name:?} leads out of it")));
        }
        let is_data =
            name.strip_prefix("data/").is_some_and(|it| it.ends_with(".toml") && !it.contains('/'));
        let in_theme = name.strip_prefix("theme/").filter(|it| is_theme_file(it));
        let limit = match &*name {
            "mod.wasm" => MODULE_LIMIT,
            _ if is_data || name == "mod.toml" => {
                SizeLimit { subject: "a data file", ..DATA_FILE_LIMIT }
            }
            _ if in_theme.is_some() => THEME_LIMIT,
            _ => continue,
        };
        let inner = path.join(&name);
        let bytes = limit.read(entry, &inner)?;
        total += bytes.len() as u64;
        match &*name {
            _ if total > PACK_LIMIT.bytes() => {
                return Err(unfit(format!(
                    "it unpacks to over the limit of {} MiB",
                    PACK_LIMIT.mebibytes
                )));
            }
            "mod.wasm" => module = Some(bytes.into()),
            "mod.toml" => manifest = Some(decode_source(&inner, &bytes)?),
            _ if let Some(name) = in_theme => _ = theme.files.insert(name.into(), bytes),
            _ => data.push(decode_source(&inner, &bytes)?),
        }
    }
    check_all_data(path, data.iter().chain(&manifest))?;
    data.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(ModFiles {
        manifest: manifest.ok_or_else(|| unfit("it has no mod.toml".into()))?,
        data,
        module,
        theme,
    })
}

/// The bytes of its pack, which depend on nothing but its files' names and texts, and `notes`
/// such as a licence.
pub fn pack(mod_files: &ModFiles, notes: &[(String, Vec<u8>)]) -> zip::result::ZipResult<Vec<u8>> {
    let data = mod_files.data.iter().map(|source| {
        let name = Path::new(&source.name).file_stem().unwrap_or_default().display();
        (format!("data/{name}.toml"), source.text.as_bytes())
    });
    let files = [("mod.toml".into(), mod_files.manifest.text.as_bytes())].into_iter().chain(data);
    let files = files.chain(mod_files.module.as_deref().map(|bytes| ("mod.wasm".into(), bytes)));
    let theme = mod_files.theme.files.iter();
    let files = files.chain(theme.map(|(name, bytes)| (format!("theme/{name}"), &bytes[..])));
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default()
        .last_modified_time(zip::DateTime::default())
        .unix_permissions(0o644);
    for (name, bytes) in files.chain(notes.iter().map(|(name, bytes)| (name.clone(), &bytes[..]))) {
        archive.start_file(name, options)?;
        archive.write_all(bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}
