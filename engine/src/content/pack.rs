//! A mod as one `.shiver` file: a zip archive of its `mod.toml`, `data/*.toml`, `mod.wasm` and
//! theme.
//!
//! A pack is only ever read into memory, so no name in it can lead to a file being written.

use super::files::{DATA_FILE_LIMIT, MAX_FILES, MODULE_LIMIT, ModFiles, check_all_data};
use super::text::{SizeLimit, decode_source};
use super::theme::{THEME_LIMIT, ThemeFiles, is_theme_file};
use crate::diagnostic::Diagnostic;
use std::fmt::Display;
use std::io::{Cursor, Write};
use std::path::Path;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

pub const PACK_EXTENSION: &str = "shiver";
/// The limit on the size of a pack, and also on the size of all its files once they are unpacked.
pub const PACK_LIMIT: SizeLimit = SizeLimit { mebibytes: 64, subject: "a pack" };

/// What a file in a pack is to its mod.
enum PackedFile<'a> {
    Manifest,
    Data,
    Module,
    Theme { file_name: &'a str },
}

impl<'a> PackedFile<'a> {
    /// Any other file, such as a licence, is no part of the mod and is not read.
    fn from_name(name: &'a str) -> Option<Self> {
        if name == "mod.toml" {
            Some(Self::Manifest)
        } else if name == "mod.wasm" {
            Some(Self::Module)
        } else if let Some(file_name) = name.strip_prefix("data/")
            && file_name.ends_with(".toml")
            && !file_name.contains('/')
        {
            Some(Self::Data)
        } else if let Some(file_name) = name.strip_prefix("theme/")
            && is_theme_file(file_name)
        {
            Some(Self::Theme { file_name })
        } else {
            None
        }
    }

    fn size_limit(&self) -> SizeLimit {
        match self {
            Self::Manifest | Self::Data => SizeLimit { subject: "a data file", ..DATA_FILE_LIMIT },
            Self::Module => MODULE_LIMIT,
            Self::Theme { .. } => THEME_LIMIT,
        }
    }
}

/// Reads the mod in the pack whose bytes are `bytes`, and which errors call `path`.
pub fn unpack(path: &Path, bytes: &[u8]) -> Result<ModFiles, Diagnostic> {
    let mut archive =
        ZipArchive::new(Cursor::new(bytes)).map_err(|error| not_a_mod(path, error))?;
    if archive.len() > MAX_FILES {
        return Err(not_a_mod(path, format!("it is over the limit of {MAX_FILES} files")));
    }

    let mut manifest = None;
    let mut data = Vec::new();
    let mut module = None;
    let mut theme = ThemeFiles { folder: path.join("theme"), ..ThemeFiles::default() };
    let mut unpacked_size = 0;
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(|error| not_a_mod(path, error))?;
        let name = String::from_utf8_lossy(entry.name_raw()).into_owned();
        if leads_outside(&name) {
            return Err(not_a_mod(path, format!("{name:?} leads out of it")));
        }
        let Some(file) = PackedFile::from_name(&name) else { continue };

        let file_path = path.join(&name);
        let contents = file.size_limit().read(entry, &file_path)?;
        unpacked_size += contents.len() as u64;
        if unpacked_size > PACK_LIMIT.bytes() {
            let limit = PACK_LIMIT.mebibytes;
            return Err(not_a_mod(path, format!("it unpacks to over the limit of {limit} MiB")));
        }

        match file {
            PackedFile::Manifest => manifest = Some(decode_source(&file_path, &contents)?),
            PackedFile::Data => data.push(decode_source(&file_path, &contents)?),
            PackedFile::Module => module = Some(contents.into()),
            PackedFile::Theme { file_name } => _ = theme.files.insert(file_name.into(), contents),
        }
    }

    check_all_data(path, data.iter().chain(&manifest))?;
    let Some(manifest) = manifest else { return Err(not_a_mod(path, "it has no mod.toml")) };
    data.sort_by(|first, second| first.name.cmp(&second.name));
    Ok(ModFiles { manifest, data, module, theme })
}

fn leads_outside(name: &str) -> bool {
    name.starts_with('/') || name.contains(['\\', ':']) || name.split('/').any(|part| part == "..")
}

fn not_a_mod(path: &Path, reason: impl Display) -> Diagnostic {
    Diagnostic::error(format!("{} is not a mod: {reason}", path.display()))
        .hint("name a mod's folder, or a pack from `shiver mod pack`")
}

/// Makes a pack of a mod and some `extra_files`, such as a licence. Its bytes depend on nothing but
/// the names and contents of the files.
pub fn pack(mod_files: &ModFiles, extra_files: &[(String, Vec<u8>)]) -> ZipResult<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default()
        .last_modified_time(zip::DateTime::default())
        .unix_permissions(0o644);
    let mut add_file = |name: &str, contents: &[u8]| -> ZipResult<()> {
        archive.start_file(name, options)?;
        Ok(archive.write_all(contents)?)
    };

    add_file("mod.toml", mod_files.manifest.text.as_bytes())?;
    for source in &mod_files.data {
        let stem = Path::new(&source.name).file_stem().unwrap_or_default();
        add_file(&format!("data/{}.toml", stem.display()), source.text.as_bytes())?;
    }
    if let Some(module) = &mod_files.module {
        add_file("mod.wasm", module)?;
    }
    for (name, contents) in &mod_files.theme.files {
        add_file(&format!("theme/{name}"), contents)?;
    }
    for (name, contents) in extra_files {
        add_file(name, contents)?;
    }

    Ok(archive.finish()?.into_inner())
}
