//! A mod as one zip archive: a `.shiver` pack that Shiver wrote, or a zip that someone made by hand.
//!
//! An archive is only ever read into memory, so no name in it can lead to a file being written.

use super::files::{Code, ModFiles};
use super::mod_layout::{
    DATA_FOLDER, FileListing, MANIFEST_FILE, MAX_LISTED_FILES, MODULE_FILE, THEME_FOLDER,
    is_clutter, not_a_mod,
};
use super::text::SizeLimit;
use crate::diagnostic::Diagnostic;
use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use std::path::Path;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipArchive, ZipWriter};

pub const PACK_EXTENSION: &str = "shiver";
pub const PACK_LIMIT: SizeLimit = SizeLimit { mebibytes: 64, subject: "a pack" };

const FILE_MODE: u32 = 0o644;
/// The comment of an archive that was written straight into the folder of installed mods.
const INSTALLED_COMMENT: &str = "Installed by Shiver";

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

/// What Shiver wrote a pack for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum PackPurpose {
    Sharing,
    /// The pack is Shiver's own copy of a mod, and says so.
    Installing,
}

/// Who wrote an archive.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum PackAuthor {
    /// Shiver 0.1 wrote every pack as for sharing, even one that it installed.
    Shiver(PackPurpose),
    /// Another program made it, or has changed it.
    Other,
}

/// Reads the mod in the archive whose bytes are `bytes`, and which errors call `path`.
pub fn unpack(path: &Path, bytes: &[u8]) -> Result<ModFiles, Diagnostic> {
    let mut archive =
        ZipArchive::new(Cursor::new(bytes)).map_err(|error| not_a_mod(path, error))?;
    let all_files = list_files(path, &archive)?;
    let folder = mod_folder(path, &all_files)?;
    let mut files = BTreeMap::new();
    for (name, &index) in &all_files {
        if let Some(inner_name) = name.strip_prefix(folder) {
            files.insert(inner_name.to_owned(), index);
        }
    }

    let read = |&index: &usize, file_path: &Path, limit: SizeLimit| {
        let entry = archive.by_index(index).map_err(|error| {
            Diagnostic::error(format!("cannot read {}: {error}", file_path.display()))
                .hint("unzip the archive, and name the folder")
        })?;
        if entry.is_symlink() {
            let problem = Diagnostic::error(format!("{} is a link", file_path.display()));
            return Err(problem.hint("put the file itself in the archive"));
        }
        let size = entry.size();
        limit.read(entry, size, file_path)
    };
    let root = if folder.is_empty() { path.to_owned() } else { path.join(folder) };
    FileListing { root: &root, files: &files, read }.read_mod()
}

/// The index of each file that is not clutter, by its path with `/` between folders.
fn list_files(path: &Path, archive: &Archive) -> Result<BTreeMap<String, usize>, Diagnostic> {
    if archive.len() > MAX_LISTED_FILES {
        return Err(not_a_mod(path, format!("it is over the limit of {MAX_LISTED_FILES} files")));
    }
    let mut files = BTreeMap::new();
    let names = archive.file_names_raw().zip(archive.file_names());
    for (index, (raw_name, decoded_name)) in names.enumerate() {
        // Many archivers write UTF-8 without setting the flag that says so.
        let name = match str::from_utf8(raw_name) {
            Ok(name) => name.replace('\\', "/"),
            Err(_) => decoded_name.map_err(|error| not_a_mod(path, error))?.replace('\\', "/"),
        };
        if leads_outside(&name) {
            return Err(not_a_mod(path, format!("{name:?} leads out of it")));
        }
        let parts: Vec<&str> = name.split('/').filter(|part| !matches!(*part, "" | ".")).collect();
        if name.ends_with('/') || parts.iter().any(|part| is_clutter(part)) {
            continue;
        }
        if files.insert(parts.join("/"), index).is_some() {
            return Err(not_a_mod(path, format!("it holds {name:?} twice")));
        }
    }
    Ok(files)
}

fn leads_outside(name: &str) -> bool {
    let has_drive = matches!(name.as_bytes(), [_, b':', b'/', ..]);
    name.starts_with('/') || has_drive || name.split('/').any(|part| part == "..")
}

/// The outermost folder that has a manifest. It ends in `/`, or is empty for the archive's top.
fn mod_folder<'a>(path: &Path, files: &'a BTreeMap<String, usize>) -> Result<&'a str, Diagnostic> {
    let mut folders = Vec::new();
    for name in files.keys() {
        let (folder, file_name) = name.split_at(name.rfind('/').map_or(0, |slash| slash + 1));
        if file_name.eq_ignore_ascii_case(MANIFEST_FILE) {
            folders.push(folder);
        }
    }
    let depth = |folder: &str| folder.matches('/').count();
    let least_depth = folders.iter().map(|folder| depth(folder)).min();
    folders.retain(|folder| Some(depth(folder)) == least_depth);
    folders.dedup();

    if let [first, second, ..] = folders[..] {
        let message =
            format!("{} holds several mods, such as {first} and {second}", path.display());
        return Err(Diagnostic::error(message).hint("unzip it, and name their folders"));
    }
    Ok(folders.pop().unwrap_or_default())
}

/// Makes a pack of the mod that was read from `path`, and some `extra_files` such as a licence. Its
/// bytes depend on nothing but the names and contents of the files, and it can always be read.
pub fn pack(
    path: &Path,
    mod_files: &ModFiles,
    extra_files: &[(String, Vec<u8>)],
    purpose: PackPurpose,
) -> Result<Vec<u8>, Diagnostic> {
    let mut files = vec![(MANIFEST_FILE.to_owned(), mod_files.manifest.text.as_bytes())];
    for source in &mod_files.data {
        let file_name = Path::new(&source.name).file_name().unwrap_or_default();
        files.push((format!("{DATA_FOLDER}/{}", file_name.display()), source.text.as_bytes()));
    }
    for (name, source) in mod_files.subfolder_data.as_ref().map_err(Clone::clone)? {
        files.push((name.clone(), source.text.as_bytes()));
    }
    if let Some(Code::Module(module)) = &mod_files.code {
        files.push((MODULE_FILE.to_owned(), module));
    }
    for (name, source) in mod_files.scripts().into_iter().flatten() {
        files.push((name.clone(), source.text.as_bytes()));
    }
    for (name, contents) in &mod_files.theme.files {
        files.push((format!("{THEME_FOLDER}/{name}"), contents));
    }
    for (name, contents) in extra_files {
        files.push((name.clone(), contents));
    }

    let cannot_pack =
        |reason: String| Diagnostic::error(format!("cannot pack {}: {reason}", path.display()));
    if let Some((name, _)) = files.iter().find(|(name, _)| name.contains([':', '\\'])) {
        let problem = cannot_pack(format!("the name `{name}` has a colon or a backslash"));
        return Err(problem.hint("rename the file, since Windows cannot hold such a name"));
    }
    let bytes = write_archive(&files, purpose).map_err(|error| cannot_pack(error.to_string()))?;
    PACK_LIMIT.check(bytes.len() as u64, path)?;
    unpack(path, &bytes)?;
    Ok(bytes)
}

fn write_archive(files: &[(String, &[u8])], purpose: PackPurpose) -> ZipResult<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    // Unless it is told otherwise, the library notes which system it runs on.
    let options = SimpleFileOptions::default()
        .system(System::Unix)
        .last_modified_time(DateTime::default())
        .unix_permissions(FILE_MODE);
    for (name, contents) in files {
        // An installed module is read at every launch, and to inflate it would take most of that time.
        if purpose == PackPurpose::Installing && name == MODULE_FILE {
            archive.start_file(name, options.compression_method(CompressionMethod::Stored))?;
        } else {
            archive.start_file(name, options)?;
        }
        archive.write_all(contents)?;
    }
    if purpose == PackPurpose::Installing {
        archive.set_comment(INSTALLED_COMMENT)?;
    }
    Ok(archive.finish()?.into_inner())
}

/// Who wrote the archive in `bytes`, or `None` if it is not an archive. Shiver puts the manifest
/// first and gives every file the format's earliest date, where an archiver gives the file's own.
pub fn pack_author(bytes: &[u8]) -> Option<PackAuthor> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).ok()?;
    if archive.file_names_raw().next() != Some(MANIFEST_FILE.as_bytes()) {
        return Some(PackAuthor::Other);
    }
    for index in 0..archive.len() {
        if archive.by_index_raw(index).ok()?.last_modified() != Some(DateTime::default()) {
            return Some(PackAuthor::Other);
        }
    }
    let is_installed = archive.comment() == INSTALLED_COMMENT.as_bytes();
    let purpose = if is_installed { PackPurpose::Installing } else { PackPurpose::Sharing };
    Some(PackAuthor::Shiver(purpose))
}
