//! A recording that is open for writing.

use super::frame::{self, kind};
use super::names::NameTable;
use super::recording::Recording;
use super::records::{Bookmark, Header, SnapshotLabel, Step};
use crate::content::Definitions;
use crate::diagnostic::Diagnostic;
use crate::storage::{Storage, StoredFile};
use crate::world::{Snapshot, World, WorldEvent};
use shiver_sdk::wire::{Bytes, encode};
use std::ops::Range;
use std::path::{Path, PathBuf};

/// A snapshot is due after this many bytes of steps, which bounds the time that a seek takes.
const MIN_BYTES_BETWEEN_SNAPSHOTS: u64 = 256 << 10;
/// It also waits for this many times the last snapshot's size, which bounds their share of the
/// file.
const STEP_BYTES_PER_SNAPSHOT_BYTE: u64 = 4;

/// What a record must survive once it is written.
#[derive(Clone, Copy, PartialEq)]
enum Durability {
    ProcessEnd,
    /// This is slow, so it is kept for the moments that matter most.
    PowerCut,
}

pub struct Journal {
    file: Box<dyn StoredFile>,
    path: PathBuf,
    names: NameTable,
    /// Where the last whole record ends. The next one goes here, in place of any torn record.
    end: u64,
    last_snapshot: Range<u64>,
    /// Those of the header.
    first_defs: Definitions,
}

/// A journal that has just been opened, and the run that it already holds, if any.
pub struct OpenedJournal {
    pub journal: Journal,
    pub recording: Option<Recording>,
}

impl Journal {
    /// Opens or makes the recording at `path`. A file that holds anything else is an error, and is
    /// left alone.
    pub fn open(storage: &dyn Storage, path: &Path) -> Result<OpenedJournal, Diagnostic> {
        let mut file = storage.open_to_append(path)?;
        let recording = Recording::read(path, &mut *file, None)?;
        let names = NameTable::default();
        let mut journal = Self {
            file,
            path: path.into(),
            names,
            end: 0,
            last_snapshot: 0..0,
            first_defs: Definitions::default(),
        };
        if let Some(Recording { index, header, .. }) = &recording {
            journal.first_defs = header.defs.clone();
            journal.names = index.names.clone();
            journal.end = index.end as u64;
            if let Some(entry) = index.snapshots.last() {
                journal.last_snapshot = entry.body.start as u64..entry.body.end as u64;
            }
        }
        Ok(OpenedJournal { journal, recording })
    }

    /// Makes the recording at `path`, which must hold nothing yet.
    pub fn create(storage: &dyn Storage, path: &Path) -> Result<Self, Diagnostic> {
        let opened = Self::open(storage, path)?;
        if opened.recording.is_some() {
            return Err(Diagnostic::error(format!("{} already holds a run", path.display()))
                .hint("a recording is never overwritten; name another place"));
        }
        Ok(opened.journal)
    }

    pub fn path(&self) -> &Path {
        self.file.new_path().unwrap_or(&self.path)
    }

    /// What the storage has had to say since this was last called.
    pub fn take_warnings(&mut self) -> Vec<Diagnostic> {
        self.file.take_warnings()
    }

    /// Makes every step so far survive a power cut.
    pub fn sync(&mut self) -> Result<(), Diagnostic> {
        self.file.sync().map_err(|error| Diagnostic::io("save to", self.path(), &error))
    }

    /// Begins an empty journal with its first step.
    pub fn start(&mut self, header: &Header, first: &Step) -> Result<(), Diagnostic> {
        self.first_defs = header.defs.clone();
        let mut bytes = preamble_and_header(header);
        frame::write_record(&mut bytes, kind::STEP, &self.names.encode(first));
        self.write(&bytes, Durability::PowerCut)
    }

    /// Begins an empty journal with a copy of `other`, up to the position that `other` is at.
    pub fn fork(&mut self, other: &Recording) -> Result<(), Diagnostic> {
        let index = &other.index;
        for body in &index.steps[..other.steps_applied] {
            // This cannot fail, since the same bytes were read when `other` was opened.
            _ = self.names.add_names_of(&index.bytes[body.clone()]);
        }
        self.first_defs = other.header.defs.clone();
        let mut bytes = preamble_and_header(&other.header);
        let end = index.start_of_step(other.steps_applied);
        bytes.extend_from_slice(&index.bytes[index.header_end..end]);
        self.write(&bytes, Durability::PowerCut)
    }

    /// Adds `step`, which made `world` what it is. Every step survives the end of the process. One
    /// that changes the level or ends the run survives a power cut too.
    pub fn append(&mut self, step: &Step, world: &World) -> Result<(), Diagnostic> {
        let is_milestone = step
            .events
            .iter()
            .any(|event| matches!(event, WorldEvent::Arrived { .. } | WorldEvent::RunEnded { .. }));
        let durability = if is_milestone { Durability::PowerCut } else { Durability::ProcessEnd };
        let body = self.names.encode(step);
        self.write_record(kind::STEP, &body, durability)?;
        if self.is_snapshot_due()
            && !world.is_over()
            && step.events.contains(&WorldEvent::TurnEnded)
        {
            self.write_snapshot(world);
        }
        Ok(())
    }

    /// Adds a bookmark, and returns the whole recording.
    pub fn bookmark(&mut self, bookmark: &Bookmark) -> Result<Vec<u8>, Diagnostic> {
        self.write_record(kind::BOOKMARK, &encode(bookmark), Durability::PowerCut)?;
        self.file.read(self.end).map_err(|error| Diagnostic::io("read", &self.path, &error))
    }

    fn is_snapshot_due(&self) -> bool {
        let last_size = self.last_snapshot.end - self.last_snapshot.start;
        let gap = MIN_BYTES_BETWEEN_SNAPSHOTS.max(STEP_BYTES_PER_SNAPSHOT_BYTE * last_size);
        self.end - self.last_snapshot.end >= gap
    }

    fn write_snapshot(&mut self, world: &World) {
        let start = self.end;
        let mut body = encode(&SnapshotLabel { version: Snapshot::VERSION, turn: world.turn });
        let state = NameTable::default().encode(&Snapshot::of(world, &self.first_defs));
        body.extend(encode(&Bytes(state)));
        // A snapshot only saves time, so the run goes on if it cannot be written.
        _ = self.write_record(kind::SNAPSHOT, &body, Durability::ProcessEnd);
        self.last_snapshot = start..self.end;
    }

    fn write_record(
        &mut self,
        kind: u8,
        body: &[u8],
        durability: Durability,
    ) -> Result<(), Diagnostic> {
        let mut bytes =
            Vec::with_capacity(frame::BYTES_BEFORE_BODY + body.len() + frame::BYTES_AFTER_BODY);
        frame::write_record(&mut bytes, kind, body);
        self.write(&bytes, durability)
    }

    fn write(&mut self, bytes: &[u8], durability: Durability) -> Result<(), Diagnostic> {
        // What could not be read back is not written.
        let new_end = self.end + bytes.len() as u64;
        if new_end > frame::MAX_FILE_BYTES || self.names.count() > frame::MAX_NAMES {
            let limit = "the limit of 1 GiB, or of 4 million names and texts, for a recording";
            return Err(Diagnostic::error(format!("{} has reached {limit}", self.path.display()))
                .hint("every earlier turn is safe in it, but the run cannot go on"));
        }
        let save_error = |error| {
            Diagnostic::io("save to", &self.path, &error)
                .hint("every earlier turn is safe in it; make room and start again")
        };
        self.file.write_from(self.end, bytes).map_err(save_error)?;
        if durability == Durability::PowerCut {
            self.file.sync().map_err(save_error)?;
        }
        self.end = new_end;
        Ok(())
    }
}

impl Drop for Journal {
    fn drop(&mut self) {
        // There is nobody left to tell of a failure, and every step has survived the process
        // already.
        _ = self.file.sync();
    }
}

fn preamble_and_header(header: &Header) -> Vec<u8> {
    let mut bytes = frame::preamble();
    frame::write_record(&mut bytes, kind::HEADER, &encode(header));
    bytes
}
