//! Reads what people have saved: within a limit, and as any editor writes text.

use crate::diagnostic::{Diagnostic, Result, Source};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(super) const DATA_MIB: u64 = 8;

/// What `folder` holds, sorted, without the hidden files that editors and file managers leave.
pub fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let listing = std::fs::read_dir(folder).and_then(Iterator::collect::<std::io::Result<Vec<_>>>);
    let listing = listing.map_err(|error| Diagnostic::io("list", folder, &error))?;
    let shown =
        listing.iter().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let mut paths: Vec<PathBuf> = shown.map(std::fs::DirEntry::path).collect();
    paths.sort();
    Ok(paths)
}

/// A hand-written file, in UTF-8 or UTF-16, with any line endings.
pub fn read_source(path: &Path) -> Result<Arc<Source>> {
    Ok(source_of(path, &read_bytes(path, DATA_MIB, "a data file or scenario")?)?)
}

/// The text of a file in UTF-8 or UTF-16, of which there may be so many MiB for `what` it is.
pub fn read_text(path: &Path, limit_mib: u64, what: &str) -> Result<String, Diagnostic> {
    Ok(Arc::into_inner(source_of(path, &read_bytes(path, limit_mib, what)?)?)
        .map(|it| it.text)
        .unwrap_or_default())
}

pub(super) fn source_of(path: &Path, bytes: &[u8]) -> Result<Arc<Source>, Diagnostic> {
    let text = decode(bytes).map_err(|line| {
        Diagnostic::error(format!(
            "{}:{line}: the text is neither UTF-8 nor UTF-16",
            path.display()
        ))
        .hint("save the file as UTF-8")
    })?;
    Ok(source(&path.display().to_string(), &text))
}

pub(super) fn source(name: &str, text: &str) -> Arc<Source> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    Arc::new(Source { name: name.into(), text })
}

/// The text, or the line on which it stops making sense.
fn decode(bytes: &[u8]) -> Result<String, usize> {
    let unit: fn([u8; 2]) -> u16 = match bytes {
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => u16::from_be_bytes,
        _ => {
            let line = |valid: usize| bytes[..valid].split(|&byte| byte == b'\n').count();
            return str::from_utf8(bytes)
                .map(String::from)
                .map_err(|error| line(error.valid_up_to()));
        }
    };
    let (pairs, odd) = bytes.as_chunks();
    let mut text = String::new();
    for c in char::decode_utf16(pairs.iter().copied().map(unit)) {
        text.push(c.map_err(|_| text.split('\n').count())?);
    }
    if odd.is_empty() { Ok(text) } else { Err(text.split('\n').count()) }
}

/// The bytes of a plain file, of which there may be so many MiB for `what` it is.
pub fn read_bytes(path: &Path, limit_mib: u64, what: &str) -> Result<Vec<u8>, Diagnostic> {
    let failed = |error| Diagnostic::io("read", path, &error);
    // Opening a pipe or a device could wait for ever.
    let about = path.metadata().map_err(failed)?;
    if !about.is_file() {
        return Err(Diagnostic::error(format!("{} is not a file", path.display())));
    }
    check_size(about.len(), path, limit_mib, what)?;
    read_capped(std::fs::File::open(path).map_err(failed)?, path, limit_mib, what)
}

pub(super) fn read_capped(
    file: impl Read,
    path: &Path,
    limit_mib: u64,
    what: &str,
) -> Result<Vec<u8>, Diagnostic> {
    let (mut bytes, failed) = (Vec::new(), |error| Diagnostic::io("read", path, &error));
    file.take((limit_mib << 20) + 1).read_to_end(&mut bytes).map_err(failed)?;
    check_size(bytes.len() as u64, path, limit_mib, what).map(|()| bytes)
}

pub(super) fn check_size(
    size: u64,
    path: &Path,
    limit_mib: u64,
    what: &str,
) -> Result<(), Diagnostic> {
    if size > limit_mib << 20 {
        let message = format!("{} is over the limit of {limit_mib} MiB for {what}", path.display());
        return Err(Diagnostic::error(message));
    }
    Ok(())
}
