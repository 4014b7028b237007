//! A recording that is open for writing, by one process at a time.

use super::names::Names;
use super::tape::open_file;
use super::{Bookmark, Header, Recording, Step, frame};
use crate::diagnostic::Diagnostic;
use crate::home::{sync_name, unwritable};
use crate::world::{Event, Snapshot, World};
use shiver_sdk::wire::{Bytes, encode};
use std::fs::{File, TryLockError};
use std::io::{Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

/// A snapshot follows so many bytes of steps, or so many times the last one's size if that is more.
/// That bounds both the time to seek and the snapshots' share of the file.
const SNAPSHOT_GAP: (u64, u64) = (256 << 10, 8);

pub struct Journal {
    file: File,
    path: PathBuf,
    names: Names,
    /// Where the last whole record ends.
    end: u64,
    /// Whether the file goes on past `end`, with a torn record that the next write replaces.
    has_tail: bool,
    /// Where the last snapshot is.
    snapshot: Range<u64>,
}

impl Journal {
    /// Opens or makes the file at `path`, with the run in it if there is one. A file that holds
    /// anything else is an error, and is left alone.
    pub fn open(path: &Path) -> Result<(Self, Option<Recording>), Diagnostic> {
        if let Some(folder) = path.parent() {
            std::fs::create_dir_all(folder)
                .map_err(|error| unwritable("make the folder", folder, &error))?;
        }
        let mut file =
            open_file(path, File::options().read(true).write(true).create(true).truncate(false))?;
        // A file system that has no locks still has to hold saves.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(Diagnostic::error(format!("{} is open in another Shiver", path.display()))
                .hint("close that one first"));
        }
        let recording = Recording::read(path, &mut file, None)?;
        let tape = recording.as_ref().map(|it| &it.tape);
        let (names, end) =
            tape.map(|it| (it.names.clone(), it.span.end as u64)).unwrap_or_default();
        let snapshot = tape
            .and_then(|it| it.stills.last())
            .map_or(0..0, |it| it.body.start as u64..it.body.end as u64);
        Ok((Self { file, path: path.into(), names, end, has_tail: true, snapshot }, recording))
    }

    /// Makes the file at `path`, which must hold nothing yet.
    pub fn create(path: &Path) -> Result<Self, Diagnostic> {
        match Self::open(path)? {
            (journal, None) => Ok(journal),
            _ => Err(Diagnostic::error(format!("{} already holds a run", path.display()))
                .hint("a recording is never overwritten; name another place")),
        }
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

    /// Begins an empty journal with `other` up to where that is, under that one's header.
    pub fn fork(&mut self, other: &Recording) -> Result<(), Diagnostic> {
        let tape = &other.tape;
        // These were all read once already.
        tape.steps[..other.place]
            .iter()
            .for_each(|body| _ = self.names.learn(&tape.bytes[body.clone()]));
        let records = &tape.bytes[tape.span.start..tape.start_of(other.place)];
        self.write(&[&opening(&other.header), records].concat(), true)
    }

    /// Adds `step`, which made `world` what it is, and which then survives the process. It is forced
    /// onto the disk, to survive a power cut too, when the level changes or the run ends.
    pub fn append(&mut self, step: &Step, world: &World) -> Result<(), Diagnostic> {
        let has = |wanted: fn(&Event) -> bool| step.events.iter().any(wanted);
        let body = self.names.encode(step);
        self.add(
            frame::STEP,
            &body,
            has(|event| matches!(event, Event::Arrived { .. } | Event::RunEnded { .. })),
        )?;
        let Range { start, end } = self.snapshot;
        let is_due = self.end - end >= SNAPSHOT_GAP.0.max(SNAPSHOT_GAP.1 * (end - start));
        if is_due && !world.is_over() && has(|event| matches!(event, Event::TurnEnded)) {
            let (start, state) = (self.end, Bytes(Names::default().encode(&Snapshot::of(world))));
            // It only saves time, so the run goes on without it.
            _ = self.add(
                frame::SNAPSHOT,
                &encode(&((Snapshot::VERSION, world.turn), state)),
                false,
            );
            self.snapshot = start..self.end;
        }
        Ok(())
    }

    /// Adds a bookmark, and returns the whole recording.
    pub fn bookmark(&mut self, bookmark: &Bookmark) -> Result<Vec<u8>, Diagnostic> {
        self.add(frame::BOOKMARK, &encode(bookmark), true)?;
        let mut bytes = Vec::new();
        self.has_tail = true;
        let read = self.file.rewind().and_then(|()| self.file.read_to_end(&mut bytes));
        read.map(|_| bytes).map_err(|error| Diagnostic::io("read", &self.path, &error))
    }

    fn add(&mut self, kind: u8, body: &[u8], sync: bool) -> Result<(), Diagnostic> {
        let mut bytes = Vec::with_capacity(body.len() + 16);
        frame::put(&mut bytes, kind, body);
        self.write(&bytes, sync)
    }

    fn write(&mut self, bytes: &[u8], sync: bool) -> Result<(), Diagnostic> {
        // What could not be read back is not written.
        if self.end + bytes.len() as u64 > frame::BYTES || self.names.count() > frame::NAMES {
            let limit = "the limit of 1 GiB, or of 4 million names and texts, for a recording";
            return Err(Diagnostic::error(format!("{} has reached {limit}", self.path.display()))
                .hint("every earlier turn is safe in it, but the run cannot go on"));
        }
        if self.end == 0 {
            sync_name(&self.path);
        }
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
        // A child that another thread is starting shares the lock, so closing may not end it.
        _ = self.file.unlock();
    }
}

fn opening(header: &Header) -> Vec<u8> {
    let mut bytes = frame::preamble();
    frame::put(&mut bytes, frame::HEADER, &encode(header));
    bytes
}
