//! Reads files and folders, each file within a limit on its size.

use crate::content::{DATA_FILE_LIMIT, SizeLimit, decode_source};
use crate::diagnostic::{Diagnostic, Result, Source};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// What `folder` holds, sorted, without the hidden files that editors and file managers leave.
pub fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    if !folder.is_dir() {
        return Ok(paths);
    }
    let list_error = |error| Diagnostic::io("list", folder, &error);
    for entry in std::fs::read_dir(folder).map_err(list_error)? {
        let entry = entry.map_err(list_error)?;
        if !entry.file_name().as_encoded_bytes().starts_with(b".") {
            paths.push(entry.path());
        }
    }
    paths.sort();
    Ok(paths)
}

/// Every file under `folder` that has `extension`, sorted. Links to folders are not followed.
pub fn files_under(folder: &Path, extension: &str) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in entries(folder)? {
        if path.is_dir() && !path.is_symlink() {
            files.extend(files_under(&path, extension)?);
        } else if path.extension().is_some_and(|end| end == extension) {
            files.push(path);
        }
    }
    Ok(files)
}

/// A hand-written data file or scenario, in UTF-8 or UTF-16, with any line endings.
pub fn read_source(path: &Path) -> Result<Arc<Source>> {
    Ok(decode_source(path, &read_bytes(path, DATA_FILE_LIMIT)?)?)
}

/// The text of a file in UTF-8 or UTF-16.
pub fn read_text(path: &Path, limit: SizeLimit) -> Result<String, Diagnostic> {
    let source = decode_source(path, &read_bytes(path, limit)?)?;
    Ok(Arc::unwrap_or_clone(source).text)
}

/// The bytes of a plain file.
pub fn read_bytes(path: &Path, limit: SizeLimit) -> Result<Vec<u8>, Diagnostic> {
    let read_error = |error| Diagnostic::io("read", path, &error);
    let metadata = path.metadata().map_err(read_error)?;
    // Opening a pipe or a device could wait for ever.
    if !metadata.is_file() {
        return Err(not_a_file(path));
    }
    limit.check(metadata.len(), path)?;
    limit.read(File::open(path).map_err(read_error)?, metadata.len(), path)
}

pub fn not_a_file(path: &Path) -> Diagnostic {
    Diagnostic::error(format!("{} is not a file", path.display()))
}
