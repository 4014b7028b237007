//! What the engine needs of a platform to keep recordings.
//!
//! A path is only a name here. The engine passes it to the storage and shows it in messages.

use crate::diagnostic::Diagnostic;
use std::io;
use std::path::Path;

/// Keeps recordings by name.
pub trait Storage {
    fn exists(&self, path: &Path) -> bool;

    /// Opens a recording that exists, only to read it.
    fn open_to_read(&self, path: &Path) -> Result<Box<dyn StoredFile>, Diagnostic>;

    /// Opens a recording to read and extend it, and makes an empty one if there is none. This fails
    /// while anyone else has the recording open in the same way.
    fn open_to_append(&self, path: &Path) -> Result<Box<dyn StoredFile>, Diagnostic>;
}

/// The bytes of one open recording.
pub trait StoredFile {
    fn size(&self) -> io::Result<u64>;

    /// Reads from the start, and stops after `max_bytes` or at the end.
    fn read(&mut self, max_bytes: u64) -> io::Result<Vec<u8>>;

    /// Replaces everything from `offset` on with `bytes`, which then survive the end of the
    /// process. The offset is the end of the file, unless a half-written record is being dropped.
    ///
    /// If the offset is 0, the file holds the start of another run that was cut short, or nothing.
    /// Such bytes are first kept elsewhere, with a warning.
    fn write_from(&mut self, offset: u64, bytes: &[u8]) -> io::Result<()>;

    /// Makes everything written so far survive a power cut too.
    fn sync(&mut self) -> io::Result<()>;

    /// Where the recording is now, if it has had to leave the path at which it was opened.
    fn new_path(&self) -> Option<&Path> {
        None
    }

    /// What the player should know of how it is being kept. Each warning is given once.
    fn take_warnings(&mut self) -> Vec<Diagnostic> {
        Vec::new()
    }
}
