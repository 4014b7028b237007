//! Gives the engine its recordings as files, each written by one process at a time.

use super::read::not_a_file;
use super::write::{sync_folders_above, unwritable};
use crate::diagnostic::Diagnostic;
use crate::storage::{Storage, StoredFile};
use std::fs::{File, OpenOptions, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

/// The file system, as the engine's storage.
pub struct Disk;

impl Storage for Disk {
    fn exists(&self, path: &Path) -> bool {
        path.exists()
    }

    fn open_to_read(&self, path: &Path) -> Result<Box<dyn StoredFile>, Diagnostic> {
        Ok(Box::new(RecordingFile::open(path, File::options().read(true))?))
    }

    fn open_to_append(&self, path: &Path) -> Result<Box<dyn StoredFile>, Diagnostic> {
        if let Some(folder) = path.parent() {
            std::fs::create_dir_all(folder)
                .map_err(|error| unwritable("make the folder", folder, &error))?;
        }
        let mut options = File::options();
        options.read(true).write(true).create(true).truncate(false);
        let mut opened = RecordingFile::open(path, &options)?;
        match opened.file.try_lock() {
            Ok(()) => opened.is_locked = true,
            Err(TryLockError::WouldBlock) => {
                let message = format!("{} is open in another Shiver", path.display());
                return Err(Diagnostic::error(message).hint("close that one first"));
            }
            // A file system that has no locks still has to hold saves.
            Err(TryLockError::Error(_)) => {}
        }
        Ok(Box::new(opened))
    }
}

struct RecordingFile {
    file: File,
    path: PathBuf,
    is_locked: bool,
    /// The file's length, while the cursor is known to be at its end. Appending is then one call.
    cursor_at_end: Option<u64>,
}

impl RecordingFile {
    fn open(path: &Path, options: &OpenOptions) -> Result<Self, Diagnostic> {
        // Opening a pipe or a device could wait for ever.
        if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            return Err(not_a_file(path));
        }
        let file = options.open(path).map_err(|error| Diagnostic::io("open", path, &error))?;
        Ok(Self { file, path: path.into(), is_locked: false, cursor_at_end: None })
    }
}

impl StoredFile for RecordingFile {
    fn size(&self) -> io::Result<u64> {
        Ok(self.file.metadata()?.len())
    }

    fn read(&mut self, max_bytes: u64) -> io::Result<Vec<u8>> {
        self.cursor_at_end = None;
        self.file.rewind()?;
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(self.size()?.min(max_bytes) as usize)?;
        (&self.file).take(max_bytes).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn write_from(&mut self, offset: u64, bytes: &[u8]) -> io::Result<()> {
        if offset == 0 {
            sync_folders_above(&self.path);
        }
        if self.cursor_at_end.take() != Some(offset) {
            self.file.set_len(offset)?;
            self.file.seek(SeekFrom::Start(offset))?;
        }
        self.file.write_all(bytes)?;
        self.cursor_at_end = Some(offset + bytes.len() as u64);
        Ok(())
    }

    fn sync(&mut self) -> io::Result<()> {
        self.file.sync_data()
    }
}

impl Drop for RecordingFile {
    fn drop(&mut self) {
        // A child process that another thread is starting shares the lock, so closing the file may
        // not release it.
        if self.is_locked {
            _ = self.file.unlock();
        }
    }
}
