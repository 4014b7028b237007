//! Packs a mod into one file.

use crate::content::{
    self, Code, Content, ModFiles, PACK_EXTENSION, PACK_LIMIT, PackAuthor, PackPurpose, identify,
};
use crate::diagnostic::{Diagnostic, Result};
use crate::disk::{
    author_of_pack, entries, find_mod_folder, read_bytes, read_mod, remove_abandoned_files,
    write_atomically,
};
use shiver_sdk::Id;
use std::path::{Path, PathBuf};

/// A file whose name starts with one of these goes into the pack beside the mod's own files.
const DOCUMENT_PREFIXES: [&str; 4] = ["README", "LICENSE", "LICENCE", "COPYING"];

/// A module starts with WebAssembly's magic number and its version.
const MODULE_HEADER_LENGTH: usize = 8;
const CUSTOM_SECTION_ID: u8 = 0;
/// A 32-bit number takes no more bytes than this in LEB128.
const MAX_LEB128_LENGTH: usize = 5;

pub struct PackedMod {
    pub id: Id,
    pub path: PathBuf,
    pub size: usize,
}

/// Writes the mod at `path` as a pack in the current folder. It is one of the mods of `content`.
pub fn write_pack(path: &Path, content: &Content) -> Result<PackedMod> {
    let files = read_mod(path)?;
    let id = identify(&files)?.id;
    let bytes = pack_files(path, files, content, PackPurpose::Sharing)?;

    let out = PathBuf::from(format!("{id}.{PACK_EXTENSION}"));
    let is_pack = !out.is_symlink() && matches!(author_of_pack(&out), Some(PackAuthor::Shiver(_)));
    if out.symlink_metadata().is_ok() && !is_pack {
        let message = format!("{} is there, and is not a pack that Shiver wrote", out.display());
        return Err(Diagnostic::error(message)
            .hint("rename it, or pack from another folder")
            .into());
    }
    remove_abandoned_files(Path::new("."));
    write_atomically(&out, &bytes)?;
    Ok(PackedMod { id, path: out, size: bytes.len() })
}

/// Packs the mod whose `files` were read from `path` as it was loaded into `content`, with any
/// readme and licences.
pub(super) fn pack_files(
    path: &Path,
    mut files: ModFiles,
    content: &Content,
    purpose: PackPurpose,
) -> Result<Vec<u8>> {
    if content.mods_without_subfolders.contains(&identify(&files)?.id) {
        files.skip_subfolders();
    }
    if let Some(Code::Module(module)) = &files.code
        && let Some(stripped) = without_debug_sections(module)
    {
        files.code = Some(Code::module(stripped));
    }
    Ok(content::pack(path, &files, &read_documents(&find_mod_folder(path))?, purpose)?)
}

/// The name and the bytes of each readme and licence in `folder`.
fn read_documents(folder: &Path) -> Result<Vec<(String, Vec<u8>)>> {
    let mut documents = Vec::new();
    for path in entries(folder)? {
        let Some(name) = path.file_name().and_then(|name| name.to_str()) else { continue };
        let is_document = DOCUMENT_PREFIXES.iter().any(|prefix| name.starts_with(prefix));
        if is_document && path.is_file() {
            documents.push((name.to_owned(), read_bytes(&path, PACK_LIMIT)?));
        }
    }
    Ok(documents)
}

/// `module` without its debug information, which is large and holds its builder's paths. It is
/// `None` if the module is malformed.
fn without_debug_sections(module: &[u8]) -> Option<Vec<u8>> {
    let (header, mut rest) = module.split_at_checked(MODULE_HEADER_LENGTH)?;
    let mut kept = header.to_vec();
    // A section is an id, the length of its content, and that content.
    while let [id, after_id @ ..] = rest {
        let (content_length, after_length) = split_leb128(after_id)?;
        let (content, after_section) = after_length.split_at_checked(content_length)?;
        // A custom section starts with the length of its name, which for these is one byte.
        let is_debug = *id == CUSTOM_SECTION_ID
            && content.get(1..).is_some_and(|name| name.starts_with(b".debug_"));
        if !is_debug {
            kept.extend_from_slice(&rest[..rest.len() - after_section.len()]);
        }
        rest = after_section;
    }
    Some(kept)
}

/// The LEB128 number at the start of `bytes`, and the bytes after it.
fn split_leb128(bytes: &[u8]) -> Option<(usize, &[u8])> {
    let last = bytes.iter().take(MAX_LEB128_LENGTH).position(|byte| byte & 0x80 == 0)?;
    let (digits, rest) = bytes.split_at(last + 1);
    let mut number = 0;
    for digit in digits.iter().rev() {
        number = number << 7 | usize::from(digit & 0x7f);
    }
    Some((number, rest))
}
