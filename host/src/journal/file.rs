//! A recording that is open for writing, by one process at a time.

use super::names::Names;
use super::reading::open_file;
use super::{Header, Recording, Step, frame};
use crate::diagnostic::Diagnostic;
use crate::world::Event;
use shiver_sdk::wire::encode;
use std::fs::{File, TryLockError};
use std::io::{Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

pub struct Journal {
    file: File,
    path: PathBuf,
    names: Names,
    /// Where the last whole record ends.
    end: u64,
    /// Whether the file goes on past `end`, with a torn record that the next write replaces.
    has_tail: bool,
}

impl Journal {
    /// Opens or makes the file at `path`, with the run in it if there is one. A file that holds
    /// anything else is an error, and is left alone.
    pub fn open(path: &Path) -> Result<(Self, Option<Recording>), Diagnostic> {
        if let Some(folder) = path.parent() {
            std::fs::create_dir_all(folder)
                .map_err(|error| Diagnostic::io("make the folder", folder, &error))?;
        }
        let mut file =
            open_file(path, File::options().read(true).write(true).create(true).truncate(false))?;
        // A file system that has no locks still has to hold saves.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(Diagnostic::error(format!("{} is open in another Shiver", path.display()))
                .hint("close that one first"));
        }
        let recording = Recording::read(path, &mut file, None)?;
        let (names, end) = recording
            .as_ref()
            .map(|it| (it.names.clone(), it.steps.end as u64))
            .unwrap_or_default();
        Ok((Self { file, path: path.into(), names, end, has_tail: true }, recording))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Begins an empty journal with its first step.
    pub fn start(&mut self, header: &Header, first: &Step) -> Result<(), Diagnostic> {
        let mut bytes = opening(header);
        frame::put(&mut bytes, frame::STEP, &self.names.encode(first));
        self.write(&bytes, true)
    }

    /// Begins an empty journal with all that was read of `other`, under that one's header.
    pub fn fork(&mut self, other: &Recording) -> Result<(), Diagnostic> {
        self.names = other.names.clone();
        self.write(&[&opening(&other.header), &other.bytes[other.steps.clone()]].concat(), true)
    }

    /// Adds `step`, which then survives the process. It is forced onto the disk, to survive a power
    /// cut too, when the level changes or the run ends.
    pub fn append(&mut self, step: &Step) -> Result<(), Diagnostic> {
        let mut bytes = Vec::new();
        frame::put(&mut bytes, frame::STEP, &self.names.encode(step));
        self.write(
            &bytes,
            step.events
                .iter()
                .any(|event| matches!(event, Event::Arrived { .. } | Event::RunEnded { .. })),
        )
    }

    fn write(&mut self, bytes: &[u8], sync: bool) -> Result<(), Diagnostic> {
        let mut write = || {
            if self.has_tail {
                self.file.set_len(self.end)?;
                self.file.seek(SeekFrom::Start(self.end))?;
            }
            self.file.write_all(bytes)?;
            if sync { self.file.sync_data() } else { Ok(()) }
        };
        let written = write();
        self.has_tail = written.is_err();
        written.map(|()| self.end += bytes.len() as u64).map_err(|error| {
            Diagnostic::io("save to", &self.path, &error)
                .hint("every earlier turn is safe in it; make room and start again")
        })
    }
}

impl Drop for Journal {
    fn drop(&mut self) {
        _ = self.file.sync_data();
    }
}

fn opening(header: &Header) -> Vec<u8> {
    let mut bytes = frame::preamble();
    frame::put(&mut bytes, frame::HEADER, &encode(header));
    bytes
}
