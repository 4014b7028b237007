//! Changes several files in the folder of mods, all or none.
//!
//! The new files are first written into a hidden folder. Renaming that folder commits the change.
//! Its files are then moved into place, which takes no more room and can be done again. So whoever
//! next opens the folder of mods completes a change that was committed, and discards one that was not.

use super::installed::{DISABLED_EXTENSION, disabled_marker, pack_path};
use super::ownership::{is_own_marker, take_out_pack};
use crate::content::PACK_EXTENSION;
use crate::diagnostic::{Diagnostic, Result};
use crate::disk::{
    entries, remove_abandoned_files, sync_folders_above, unwritable, write_atomically_as,
};
use std::fs::{File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

const STAGING_FOLDER: &str = ".shiver-staging";
const COMMITTED_FOLDER: &str = ".shiver-committed";
/// An empty file with this extension stands for taking out the pack of that name.
const REMOVAL_EXTENSION: &str = "remove";

/// One step of a change. Each names a mod by its id.
pub enum Step {
    Write { id: String, pack: Vec<u8> },
    Remove { id: String },
    Disable { id: String },
}

/// The folder of mods, which no other Shiver changes until this is dropped. Two changes that are
/// each sound may not be so together.
pub struct LockedFolder<'a> {
    folder: &'a Path,
    /// Where a folder cannot be locked, it does without.
    _lock: Option<File>,
}

impl<'a> LockedFolder<'a> {
    pub fn open(folder: &'a Path) -> Result<Self> {
        let lock = File::open(folder).ok();
        if let Some(Err(TryLockError::WouldBlock)) = lock.as_ref().map(File::try_lock) {
            let message = format!("another Shiver is changing {}", folder.display());
            return Err(Diagnostic::error(message).hint("try again when it is done").into());
        }
        let locked = Self { folder, _lock: lock };
        remove_abandoned_files(folder);
        locked.discard_staged();
        locked.apply_committed()?;
        Ok(locked)
    }

    /// Takes all of `steps` or none. Returns where any packs were moved that it may not delete.
    pub fn change(&self, steps: &[Step]) -> Result<Vec<PathBuf>> {
        if let Err(problem) = self.stage_and_commit(steps) {
            self.discard_staged();
            return Err(problem.into());
        }
        self.apply_committed()
    }

    fn stage_and_commit(&self, steps: &[Step]) -> Result<(), Diagnostic> {
        let staging = self.folder.join(STAGING_FOLDER);
        for step in steps {
            let (id, extension, bytes) = match step {
                Step::Write { id, pack } => (id, PACK_EXTENSION, &pack[..]),
                Step::Remove { id } => (id, REMOVAL_EXTENSION, &[][..]),
                Step::Disable { id } => (id, DISABLED_EXTENSION, &[][..]),
            };
            let path = staging.join(format!("{id}.{extension}"));
            write_atomically_as(&path, bytes, &pack_path(self.folder, id))?;
        }
        let committed = self.folder.join(COMMITTED_FOLDER);
        std::fs::rename(&staging, &committed)
            .map_err(|error| unwritable("write", &committed, &error))?;
        sync_folders_above(&committed);
        Ok(())
    }

    /// What cannot be discarded now makes the next change fail, with the reason.
    fn discard_staged(&self) {
        _ = std::fs::remove_dir_all(self.folder.join(STAGING_FOLDER));
    }

    fn apply_committed(&self) -> Result<Vec<PathBuf>> {
        let committed = self.folder.join(COMMITTED_FOLDER);
        let mut set_aside = Vec::new();
        if !committed.is_dir() {
            return Ok(set_aside);
        }
        let failed = |error: io::Error| unwritable("finish installing from", &committed, &error);

        // Removals go first, because where case is ignored an old name can be a new one too.
        let mut paths = entries(&committed)?;
        paths.sort_by_key(|path| path.extension().is_none_or(|end| end != REMOVAL_EXTENSION));
        for path in paths {
            let id = path.file_stem().unwrap_or_default().to_string_lossy();
            let extension = path.extension().unwrap_or_default();
            let marker = disabled_marker(self.folder, &id);
            if extension == REMOVAL_EXTENSION {
                set_aside.extend(take_out_pack(self.folder, &id)?);
                if is_own_marker(&marker) {
                    std::fs::remove_file(&marker).map_err(failed)?;
                }
                std::fs::remove_file(&path).map_err(failed)?;
            } else if extension == PACK_EXTENSION {
                set_aside.extend(take_out_pack(self.folder, &id)?);
                std::fs::rename(&path, pack_path(self.folder, &id)).map_err(failed)?;
            } else if !marker.exists() {
                std::fs::rename(&path, &marker).map_err(failed)?;
            }
        }
        sync_folders_above(&committed);
        std::fs::remove_dir_all(&committed).map_err(failed)?;
        Ok(set_aside)
    }
}

/// Completes a change that was committed and then interrupted, or waits for one that is under way.
pub fn finish_interrupted_change(folder: &Path) -> Result<()> {
    if folder.join(COMMITTED_FOLDER).is_dir() {
        let lock = File::open(folder).ok().filter(|file| file.lock().is_ok());
        LockedFolder { folder, _lock: lock }.apply_committed()?;
    }
    Ok(())
}
