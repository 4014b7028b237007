//! A file that only this process may write, and that anyone may read.
//!
//! On Unix that takes a lock, which binds only those who ask for it. A lock on Windows would stop
//! readers too, even in this process. So there the file is opened to be shared with readers alone,
//! which also keeps it from being replaced or deleted.

use std::fs::{File, Metadata, OpenOptions};
use std::io;
use std::path::Path;

pub struct LockedFile {
    pub file: File,
}

impl LockedFile {
    /// Opens the file at `path`, or makes an empty one. While another process has it, this fails
    /// with [`io::ErrorKind::WouldBlock`].
    pub fn open(path: &Path) -> io::Result<Self> {
        Self::open_with(path, File::options().create(true).truncate(false))
    }

    /// Makes a file at `path`, where there must be none.
    pub fn create_new(path: &Path) -> io::Result<Self> {
        Self::open_with(path, File::options().create_new(true))
    }

    /// Whether another process has the file at `path` in the same way.
    pub fn is_taken(path: &Path) -> bool {
        // Opening a pipe or a device could wait for ever.
        path.is_file()
            && Self::open_with(path, &mut File::options())
                .is_err_and(|error| error.kind() == io::ErrorKind::WouldBlock)
    }

    #[cfg(not(windows))]
    fn open_with(path: &Path, options: &mut OpenOptions) -> io::Result<Self> {
        let file = options.read(true).write(true).open(path)?;
        // Any other error is passed over, as a file system that has no locks still has to hold saves.
        if let Err(std::fs::TryLockError::WouldBlock) = file.try_lock() {
            return Err(io::ErrorKind::WouldBlock.into());
        }
        Ok(Self { file })
    }

    #[cfg(windows)]
    fn open_with(path: &Path, options: &mut OpenOptions) -> io::Result<Self> {
        use std::os::windows::fs::OpenOptionsExt;
        const FILE_SHARE_READ: u32 = 1;
        const ERROR_SHARING_VIOLATION: i32 = 32;

        match options.read(true).write(true).share_mode(FILE_SHARE_READ).open(path) {
            Ok(file) => Ok(Self { file }),
            Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => {
                Err(io::ErrorKind::WouldBlock.into())
            }
            Err(error) => Err(error),
        }
    }
}

#[cfg(not(windows))]
impl Drop for LockedFile {
    fn drop(&mut self) {
        // A child process that another thread is starting shares the lock, so closing the file may
        // not release it.
        _ = self.file.unlock();
    }
}

/// Whether two descriptions are of one file, of which one is a [`LockedFile`].
#[cfg(unix)]
pub fn is_same_file(first: &Metadata, second: &Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;
    first.dev() == second.dev() && first.ino() == second.ino()
}

#[cfg(not(unix))]
pub fn is_same_file(_: &Metadata, _: &Metadata) -> bool {
    true
}
