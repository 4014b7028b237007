//! Tells the files that Shiver made in the folder of mods from those that a person put there.

use super::installed::{StoredMod, pack_path};
use crate::content::{PackAuthor, PackPurpose};
use crate::diagnostic::Diagnostic;
use crate::disk::{author_of_pack, unwritable};
use std::path::{Path, PathBuf};

/// The folder, among the mods, for packs that are no longer installed and may be someone's own.
const SET_ASIDE_FOLDER: &str = ".removed";

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Owner {
    /// It is a pack that says Shiver installed it, and that nothing has changed since.
    Shiver,
    /// Shiver 0.1 may have installed it, which left no mark, or a person may have copied it there.
    /// It can be taken out of the folder, but is never deleted.
    Unknown,
    Person,
}

impl Owner {
    /// The owner of `stored`, which is in `folder`.
    pub fn of(stored: &StoredMod, folder: &Path) -> Self {
        if stored.path == pack_path(folder, &stored.id) {
            Self::of_pack(&stored.path)
        } else {
            Self::Person
        }
    }

    /// The owner of a file whose name is one that Shiver would install it under.
    fn of_pack(path: &Path) -> Self {
        if path.is_symlink() || !path.is_file() {
            return Self::Person;
        }
        match author_of_pack(path) {
            Some(PackAuthor::Shiver(PackPurpose::Installing)) => Self::Shiver,
            // One that cannot be read may be an installed pack that has been damaged.
            Some(PackAuthor::Shiver(PackPurpose::Sharing)) | None => Self::Unknown,
            Some(PackAuthor::Other) => Self::Person,
        }
    }
}

/// Takes the pack of the mod `id` out of `folder`, if it has one. A pack that Shiver installed is
/// deleted. Anything else is moved, and its new place is returned.
pub fn take_out_pack(folder: &Path, id: &str) -> Result<Option<PathBuf>, Diagnostic> {
    let path = pack_path(folder, id);
    if path.symlink_metadata().is_err() {
        return Ok(None);
    }
    if Owner::of_pack(&path) == Owner::Shiver {
        std::fs::remove_file(&path).map_err(|error| Diagnostic::io("remove", &path, &error))?;
        return Ok(None);
    }

    let aside = folder.join(SET_ASIDE_FOLDER);
    std::fs::create_dir_all(&aside)
        .map_err(|error| unwritable("make the folder", &aside, &error))?;
    let mut new_path = pack_path(&aside, id);
    let mut number = 2;
    while new_path.symlink_metadata().is_ok() {
        new_path = pack_path(&aside, &format!("{id}-{number}"));
        number += 1;
    }
    std::fs::rename(&path, &new_path).map_err(|error| Diagnostic::io("move", &path, &error))?;
    Ok(Some(new_path))
}

/// Whether `path` is an empty file, as the marker of a disabled mod is when Shiver has made it.
pub fn is_own_marker(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|metadata| metadata.is_file() && metadata.len() == 0)
}
