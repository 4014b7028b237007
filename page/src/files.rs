//! The player's files. They are all in memory, and the page is told of each change so that it can keep it.

use crate::worker::{self, Notice};
use shiver_engine::diagnostic::Diagnostic;
use shiver_engine::profile::{Profile, ProfileStore};
use shiver_engine::storage::{Storage, StoredFile};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

/// Each path is a game's id, a slash and a name.
#[derive(Clone, Default)]
pub struct Files(Rc<RefCell<BTreeMap<String, File>>>);

#[derive(Default)]
struct File {
    bytes: Vec<u8>,
    /// When it was last written, as a time since 1970.
    modified: Duration,
}

impl Files {
    /// Adds a file without telling the page, which either has it already or is not to keep it.
    pub fn add(&self, path: String, bytes: Vec<u8>, modified: Duration) {
        self.0.borrow_mut().insert(path, File { bytes, modified });
    }

    pub fn paths(&self) -> Vec<String> {
        self.0.borrow().keys().cloned().collect()
    }

    pub fn read(&self, path: &str) -> Option<Vec<u8>> {
        Some(self.0.borrow().get(path)?.bytes.clone())
    }

    pub fn read_text(&self, path: &str) -> Option<String> {
        Some(String::from_utf8_lossy(&self.0.borrow().get(path)?.bytes).into_owned())
    }

    pub fn modified(&self, path: &str) -> Duration {
        self.0.borrow().get(path).map(|file| file.modified).unwrap_or_default()
    }

    /// Replaces everything from `offset` on with `bytes`.
    pub fn write_from(&self, path: &str, offset: u64, bytes: &[u8]) {
        let mut files = self.0.borrow_mut();
        let file = files.entry(path.into()).or_default();
        file.bytes.truncate(offset as usize);
        file.bytes.extend_from_slice(bytes);
        file.modified = worker::date();
        worker::notify(&Notice::Write { path, offset }, bytes);
    }

    pub fn file(&self, path: &str) -> OpenFile {
        OpenFile { files: self.clone(), path: path.into() }
    }
}

/// One tab plays at a time, and opens one run at a time, so nothing needs a lock.
impl Storage for Files {
    fn exists(&self, path: &Path) -> bool {
        self.0.borrow().contains_key(&*path.to_string_lossy())
    }

    fn open_to_read(&self, path: &Path) -> Result<Box<dyn StoredFile>, Diagnostic> {
        if !self.exists(path) {
            return Err(Diagnostic::io("read", path, &io::ErrorKind::NotFound.into()));
        }
        self.open_to_append(path)
    }

    fn open_to_append(&self, path: &Path) -> Result<Box<dyn StoredFile>, Diagnostic> {
        Ok(Box::new(self.file(&path.to_string_lossy())))
    }
}

/// A file that is empty until it is first written.
pub struct OpenFile {
    files: Files,
    path: String,
}

impl StoredFile for OpenFile {
    fn size(&self) -> io::Result<u64> {
        Ok(self.files.0.borrow().get(&self.path).map_or(0, |file| file.bytes.len() as u64))
    }

    fn read(&mut self, max_bytes: u64) -> io::Result<Vec<u8>> {
        let mut bytes = self.files.read(&self.path).unwrap_or_default();
        bytes.truncate(max_bytes.try_into().unwrap_or(usize::MAX));
        Ok(bytes)
    }

    fn write_from(&mut self, offset: u64, bytes: &[u8]) -> io::Result<()> {
        self.files.write_from(&self.path, offset, bytes);
        Ok(())
    }

    /// The page keeps all of a turn's writes or none of them, and does so before it draws the turn.
    fn sync(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl ProfileStore for OpenFile {
    fn read(&self) -> Result<Profile, Diagnostic> {
        match self.files.read_text(&self.path) {
            Some(text) => Profile::parse(&text, &self.path),
            None => Ok(Profile::default()),
        }
    }

    fn update(&self, change: &mut dyn FnMut(&mut Profile)) -> Result<(), Diagnostic> {
        let old = ProfileStore::read(self)?;
        let mut new = old.clone();
        change(&mut new);
        if new != old {
            self.files.write_from(&self.path, 0, new.to_text().as_bytes());
        }
        Ok(())
    }

    fn new_run_number(&self) -> u64 {
        worker::random().max(1)
    }
}
