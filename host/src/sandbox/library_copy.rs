//! Makes copies of a shared library, and clears away those that are no longer in use.
//!
//! The system loads a file only once, so each load needs a copy to have new code and statics of its
//! own. A profiler reads the copy after the program has ended, so it stays until the next load. The
//! copies are kept beside the library, where `cargo clean` removes them too.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

const FOLDER_NAME: &str = "shiver-loaded";
const COPY_PREFIX: &str = "copy-";

/// A copy that no other load removes while this value lasts.
pub struct LibraryCopy {
    pub path: PathBuf,
    _locked_file: File,
}

impl LibraryCopy {
    pub fn of(library: &Path) -> io::Result<Self> {
        let folder = library.with_file_name(FOLDER_NAME);
        std::fs::create_dir_all(&folder)?;
        // One load works here at a time, so that none removes a copy that is not yet locked.
        let folder_lock = File::create(folder.join("lock"))?;
        _ = folder_lock.lock();
        remove_unused_copies(&folder)?;

        let name = library.file_name().unwrap_or_default().display();
        let path = tempfile::Builder::new()
            .prefix(COPY_PREFIX)
            .suffix(&format!("-{name}"))
            .tempfile_in(&folder)?
            .into_temp_path()
            .keep()?;
        std::fs::copy(library, &path)?;
        let file = File::open(&path)?;
        _ = file.lock_shared();
        Ok(Self { path, _locked_file: file })
    }
}

fn remove_unused_copies(folder: &Path) -> io::Result<()> {
    for entry in folder.read_dir()? {
        let entry = entry?;
        let is_copy = entry.file_name().to_string_lossy().starts_with(COPY_PREFIX);
        if is_copy && File::open(entry.path()).is_ok_and(|file| file.try_lock().is_ok()) {
            // Windows keeps a library that is still loaded, and a later load removes it.
            _ = std::fs::remove_file(entry.path());
        }
    }
    Ok(())
}
