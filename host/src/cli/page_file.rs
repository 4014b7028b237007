//! Decides whether a page may be written where the user has said.

use crate::diagnostic::Diagnostic;
use crate::disk::Disk;
use crate::journal::Recording;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

/// The sort of page that a command writes.
pub struct PageKind {
    pub is_one: fn(File) -> io::Result<bool>,
    /// Why another file is left alone.
    pub otherwise: &'static str,
    /// What to do then.
    pub advice: &'static str,
}

/// The file to write for `out`. If something is there already, it must be a page of this `kind` or
/// hold nothing. A link is followed, so that it is still a link afterwards.
pub fn file_to_write(out: &Path, kind: &PageKind) -> Result<PathBuf, Diagnostic> {
    if out.symlink_metadata().is_err() {
        return Ok(out.into());
    }
    let read_error = |error| Diagnostic::io("read", out, &error);
    let why = if !out.is_file() {
        "it is not a file"
    } else if is_replaceable(out, kind).map_err(read_error)? {
        return out.canonicalize().map_err(read_error);
    } else if Recording::open(&Disk, out, Some(0)).is_ok() {
        "it is a recording"
    } else {
        kind.otherwise
    };
    let problem = Diagnostic::error(format!("cannot write to {}: {why}", out.display()));
    Err(problem.hint(format!("it was left as it is; {}", kind.advice)))
}

fn is_replaceable(path: &Path, kind: &PageKind) -> io::Result<bool> {
    let file = File::open(path)?;
    Ok(file.metadata()?.len() == 0 || (kind.is_one)(file)?)
}
