//! The save that is being played, which outlives being replaced or deleted by another program.

use super::journal_names::unused_path_beside;
use super::locked_file::{LockedFile, is_same_file};
use super::syncing::sync_if_supported;
use super::write::sync_folders_above;
use crate::diagnostic::Diagnostic;
use crate::storage::StoredFile;
use std::fs::{self, Metadata};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

pub struct OpenSave {
    locked: LockedFile,
    /// What the file was like when it was opened, which tells it from any other.
    identity: Metadata,
    /// How long the file is, unless another program has written to it.
    length: u64,
    /// The path as the user gave it.
    name: PathBuf,
    /// The path in full and without links, which a change of the working folder cannot spoil.
    path: PathBuf,
    /// Where the save has gone, if another Shiver has taken its path.
    new_path: Option<PathBuf>,
    /// All that has been read or written. A program that writes over the file leaves no other copy.
    bytes: Vec<u8>,
    state: SaveState,
    has_warned_of_sync: bool,
    warnings: Vec<Diagnostic>,
}

#[derive(Clone, Copy, PartialEq)]
enum SaveState {
    /// Nothing has been written, so nothing can be lost.
    Unchanged,
    Written,
    /// The file was taken away and could not be written again, so the run is only in memory.
    Lost,
}

impl OpenSave {
    pub fn open(name: &Path) -> io::Result<Self> {
        let locked = LockedFile::open(name)?;
        let identity = locked.file.metadata()?;
        Ok(Self {
            locked,
            length: identity.len(),
            identity,
            name: name.into(),
            path: name.canonicalize().unwrap_or_else(|_| name.into()),
            new_path: None,
            bytes: Vec::new(),
            state: SaveState::Unchanged,
            has_warned_of_sync: false,
            warnings: Vec::new(),
        })
    }

    /// Whether the path still leads to this file, as it was left. That takes one call to the system.
    fn is_in_place(&self) -> bool {
        if self.state == SaveState::Lost {
            return false;
        }
        let found = match self.path.metadata() {
            Ok(found) => found,
            Err(error) => {
                return !matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory);
            }
        };
        // Some network file systems give a file a new number while it is open.
        let is_renumbered =
            || self.locked.file.metadata().is_ok_and(|now| is_same_file(&found, &now));
        found.len() == self.length && (is_same_file(&found, &self.identity) || is_renumbered())
    }

    /// Writes the run again after its file was taken away. If that fails, stopping the game would
    /// lose the whole run, so it goes on and each later turn tries again.
    fn rescue(&mut self) {
        match self.write_again() {
            Ok(warning) => {
                self.state = SaveState::Written;
                self.warnings.push(warning);
            }
            Err(_) if self.state == SaveState::Lost => {}
            Err(error) => {
                self.state = SaveState::Lost;
                let message = format!(
                    "the run is not being saved: {} was replaced or deleted, and cannot be written again: {error}",
                    self.name.display()
                );
                let hint = "make room in that folder, or make it writable, and then play a turn";
                self.warnings.push(Diagnostic::warning(message).hint(hint));
            }
        }
    }

    /// The run is safe in a file of its own before any other file is moved.
    fn write_again(&mut self) -> io::Result<Diagnostic> {
        if let Some(folder) = self.path.parent() {
            fs::create_dir_all(folder)?;
        }
        let rescued = unused_path_beside(&self.path, "rescued");
        self.locked = write_new_file(&rescued, &self.bytes)?;
        self.identity = self.locked.file.metadata()?;
        self.length = self.bytes.len() as u64;

        let name = self.name.display().to_string();
        let warning = match self.take_path_back(&rescued) {
            Ok(None) => Diagnostic::warning(format!("{name} was deleted during play"))
                .hint("it has been written again, with every turn"),
            Ok(Some(other)) => Diagnostic::warning(format!("{name} was replaced during play"))
                .hint(format!(
                    "it has every turn again, and the other file is now {}",
                    other.display()
                )),
            Err(_) => {
                let hint = format!("this run goes on in {}, with every turn", rescued.display());
                self.name.clone_from(&rescued);
                self.path.clone_from(&rescued);
                self.new_path = Some(rescued);
                Diagnostic::warning(format!("{name} was replaced during play")).hint(hint)
            }
        };
        sync_folders_above(&self.path);
        Ok(warning)
    }

    /// Moves `rescued` to the save's path. If a file was there, this returns where that is now.
    fn take_path_back(&self, rescued: &Path) -> io::Result<Option<PathBuf>> {
        if LockedFile::is_taken(&self.path) {
            return Err(ErrorKind::WouldBlock.into());
        }
        let mut other = None;
        if self.path.symlink_metadata().is_ok() {
            fs::rename(&self.path, other.insert(unused_path_beside(&self.path, "other")))?;
        }
        fs::rename(rescued, &self.path)?;
        Ok(other)
    }

    /// Keeps what is left of a run that was cut short before its first turn.
    fn keep_stub(&mut self) -> io::Result<()> {
        let kept = unused_path_beside(&self.name, "cut-short");
        write_new_file(&kept, &self.bytes)?;
        let message = format!(
            "{} was cut short before its first turn, so a new run begins in it",
            self.name.display()
        );
        let hint = format!(
            "its bytes are kept in {}; if it was a copy, copy the original again",
            kept.display()
        );
        self.warnings.push(Diagnostic::warning(message).hint(hint));
        Ok(())
    }

    fn write_to_file(&mut self, offset: u64, bytes: &[u8]) -> io::Result<()> {
        let file = &mut self.locked.file;
        // The cursor is left at the end of the file, so an ordinary turn is one call.
        if self.state == SaveState::Unchanged || self.length != offset {
            file.set_len(offset)?;
            file.seek(SeekFrom::Start(offset))?;
        }
        self.state = SaveState::Written;
        let result = file.write_all(bytes);
        self.length = match result {
            Ok(()) => offset + bytes.len() as u64,
            Err(_) => file.metadata()?.len(),
        };
        result
    }
}

impl StoredFile for OpenSave {
    fn size(&self) -> io::Result<u64> {
        Ok(self.length)
    }

    fn read(&mut self, max_bytes: u64) -> io::Result<Vec<u8>> {
        if self.state == SaveState::Unchanged {
            let unread = max_bytes.min(self.length).saturating_sub(self.bytes.len() as u64);
            self.bytes.try_reserve_exact(unread as usize)?;
            (&self.locked.file).take(unread).read_to_end(&mut self.bytes)?;
        }
        Ok(self.bytes[..self.bytes.len().min(max_bytes as usize)].to_vec())
    }

    fn write_from(&mut self, offset: u64, bytes: &[u8]) -> io::Result<()> {
        if offset == 0 {
            if !self.bytes.is_empty() {
                self.keep_stub()?;
            }
            sync_folders_above(&self.path);
        }
        self.bytes.truncate(offset as usize);
        let is_in_place = self.is_in_place();
        if is_in_place {
            self.write_to_file(offset, bytes)?;
        }
        self.bytes.extend_from_slice(bytes);
        if !is_in_place {
            self.rescue();
        }
        Ok(())
    }

    fn sync(&mut self) -> io::Result<()> {
        if self.state == SaveState::Unchanged {
            return Ok(());
        }
        if !self.is_in_place() {
            self.rescue();
        }
        if !sync_if_supported(&self.locked.file)? && !self.has_warned_of_sync {
            self.has_warned_of_sync = true;
            let message = format!(
                "the file system of {} cannot force a file onto the disk",
                self.name.display()
            );
            let hint = "every turn is still saved, but a power cut may cost more of them";
            self.warnings.push(Diagnostic::warning(message).hint(hint));
        }
        Ok(())
    }

    fn new_path(&self) -> Option<&Path> {
        self.new_path.as_deref()
    }

    fn take_warnings(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.warnings)
    }
}

/// Makes a file of `bytes` at `path`, or else leaves nothing there.
fn write_new_file(path: &Path, bytes: &[u8]) -> io::Result<LockedFile> {
    let mut locked = LockedFile::create_new(path)?;
    let written = locked.file.write_all(bytes).and_then(|()| sync_if_supported(&locked.file));
    if let Err(error) = written {
        drop(locked);
        _ = fs::remove_file(path);
        return Err(error);
    }
    Ok(locked)
}
