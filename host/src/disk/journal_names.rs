//! Finds a name for a recording that no file has yet.

use std::path::{Path, PathBuf};

/// A path in `folder` for a recording called `name`, at which there is no file yet. The name may
/// come from a recording, so only its harmless characters are kept.
pub fn unused_journal_path(folder: &Path, name: &str) -> PathBuf {
    let name = name.replace(|c: char| !c.is_alphanumeric() && c != '_', "-");
    let mut path = folder.join(format!("{name}.journal"));
    let mut number = 2;
    while path.symlink_metadata().is_ok() {
        path = folder.join(format!("{name}-{number}.journal"));
        number += 1;
    }
    path
}

/// An unused path beside `save`, with its name and then `label`.
pub(super) fn unused_path_beside(save: &Path, label: &str) -> PathBuf {
    let name = save.file_stem().unwrap_or_default().display();
    unused_journal_path(save.parent().unwrap_or(save), &format!("{name}-{label}"))
}
