//! Keeps a profile in a file.

use super::read::read_text;
use super::write::{unwritable, write_through_links};
use crate::content::SizeLimit;
use crate::diagnostic::Diagnostic;
use crate::profile::{Profile, ProfileStore};
use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

const PROFILE_LIMIT: SizeLimit = SizeLimit { mebibytes: 64, subject: "a profile" };

/// The profile in the file at `path`, which must exist.
pub fn read_profile(path: &Path) -> Result<Profile, Diagnostic> {
    Profile::parse(&read_text(path, PROFILE_LIMIT)?, &path.display().to_string())
}

/// A profile whose file is made when a mod first writes to it.
pub struct ProfileFile(pub PathBuf);

impl ProfileFile {
    /// Waits until no other run is changing the profile, and keeps them out until the result is
    /// dropped. The profile's own file is replaced by each change, so the lock is on another.
    fn lock(&self) -> io::Result<File> {
        let path = self.0.canonicalize().or_else(|_| std::path::absolute(&self.0))?;
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let lock_path = path.with_file_name(format!(".{name}.lock"));
        std::fs::create_dir_all(lock_path.parent().unwrap_or(&lock_path))?;
        let file = File::options().create(true).truncate(false).write(true).open(lock_path)?;
        // A file system that has no locks still has to hold a profile.
        _ = file.lock();
        Ok(file)
    }
}

impl ProfileStore for ProfileFile {
    fn read(&self) -> Result<Profile, Diagnostic> {
        if self.0.exists() { read_profile(&self.0) } else { Ok(Profile::default()) }
    }

    fn update(&self, change: &mut dyn FnMut(&mut Profile)) -> Result<(), Diagnostic> {
        let _lock = self.lock().map_err(|error| unwritable("lock", &self.0, &error))?;
        let old = self.read()?;
        let mut new = old.clone();
        change(&mut new);
        if new == old {
            return Ok(());
        }
        write_through_links(&self.0, new.to_text().as_bytes())
    }

    fn new_run_number(&self) -> u64 {
        RandomState::new().hash_one(SystemTime::now()).max(1)
    }
}
