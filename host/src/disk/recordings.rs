//! Gives the engine its recordings as files, each written by one process at a time.

use super::open_save::OpenSave;
use super::read::not_a_file;
use super::write::unwritable;
use crate::diagnostic::Diagnostic;
use crate::storage::{Storage, StoredFile};
use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;

/// The file system, as the engine's storage.
pub struct Disk;

impl Storage for Disk {
    fn exists(&self, path: &Path) -> bool {
        path.exists()
    }

    fn open_to_read(&self, path: &Path) -> Result<Box<dyn StoredFile>, Diagnostic> {
        check_is_file(path)?;
        let file = File::open(path).map_err(|error| Diagnostic::io("open", path, &error))?;
        Ok(Box::new(ReadOnlyFile(file)))
    }

    fn open_to_append(&self, path: &Path) -> Result<Box<dyn StoredFile>, Diagnostic> {
        if let Some(folder) = path.parent() {
            std::fs::create_dir_all(folder)
                .map_err(|error| unwritable("make the folder", folder, &error))?;
        }
        check_is_file(path)?;
        match OpenSave::open(path) {
            Ok(save) => Ok(Box::new(save)),
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                let message = format!("{} is open in another Shiver", path.display());
                Err(Diagnostic::error(message).hint("close that one first"))
            }
            Err(error) => Err(Diagnostic::io("open", path, &error)),
        }
    }
}

/// Opening a pipe or a device could wait for ever.
fn check_is_file(path: &Path) -> Result<(), Diagnostic> {
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return Err(not_a_file(path));
    }
    Ok(())
}

struct ReadOnlyFile(File);

impl StoredFile for ReadOnlyFile {
    fn size(&self) -> io::Result<u64> {
        Ok(self.0.metadata()?.len())
    }

    fn read(&mut self, max_bytes: u64) -> io::Result<Vec<u8>> {
        self.0.rewind()?;
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(self.size()?.min(max_bytes) as usize)?;
        (&self.0).take(max_bytes).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn write_from(&mut self, _offset: u64, _bytes: &[u8]) -> io::Result<()> {
        Err(io::ErrorKind::PermissionDenied.into())
    }

    fn sync(&mut self) -> io::Result<()> {
        Ok(())
    }
}
