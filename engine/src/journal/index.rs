//! A recording's bytes, with their checksums checked and their records found, but not yet applied.

use super::damage::Unreadable;
use super::frame::{self, BYTES_AFTER_BODY, BYTES_BEFORE_BODY, FORMAT, NextRecord, kind};
use super::names::NameTable;
use super::records::{Bookmark, Command, Header, SnapshotLabel, Step};
use crate::diagnostic::Diagnostic;
use crate::storage::StoredFile;
use crate::world::{Snapshot, World};
use shiver_sdk::Text;
use shiver_sdk::wire::{Reader, decode};
use std::ops::Range;
use std::path::Path;

#[derive(Default)]
pub struct RecordIndex {
    pub bytes: Vec<u8>,
    pub header: Option<Header>,
    /// Where the header's record ends.
    pub header_end: usize,
    /// Where the last whole record ends.
    pub end: usize,
    /// Where each step's body is.
    pub steps: Vec<Range<usize>>,
    pub snapshots: Vec<SnapshotEntry>,
    pub bookmarks: Vec<BookmarkEntry>,
    pub names: NameTable,
    /// What is wrong with the record that follows the last whole one.
    pub damage: Option<Unreadable>,
}

/// Where a snapshot is.
pub struct SnapshotEntry {
    pub turn: u32,
    pub steps_before: usize,
    pub body: Range<usize>,
}

/// A bookmark, and where it is. Steps that take no turn may lie between it and the end of its turn.
#[derive(Clone)]
pub struct BookmarkEntry {
    pub turn: u32,
    pub note: Text,
    pub steps_before: usize,
}

impl RecordIndex {
    pub fn read(path: &Path, file: &mut dyn StoredFile) -> Result<Self, Diagnostic> {
        let bytes = read_bytes(path, file)?;
        let start = frame::PREAMBLE_BYTES;
        let mut index = Self { header_end: start, end: start, ..Self::default() };
        while index.damage.is_none() {
            let rest = bytes.get(index.end..).unwrap_or_default();
            match frame::read_record(rest) {
                NextRecord::Whole { kind, body } => index.damage = index.add(kind, body).err(),
                NextRecord::Damaged(reason) => index.damage = Some(Unreadable::Damaged(reason)),
                NextRecord::End => break,
            }
        }
        Ok(Self { bytes, ..index })
    }

    /// Adds the record that starts at `self.end`.
    fn add(&mut self, kind: u8, body: &[u8]) -> Result<(), Unreadable> {
        let body_start = self.end + BYTES_BEFORE_BODY;
        let body_range = body_start..body_start + body.len();
        let record_end = body_range.end + BYTES_AFTER_BODY;
        match kind {
            kind::HEADER if self.header.is_none() => {
                self.header = Some(decode(body)?);
                self.header_end = record_end;
            }
            kind::STEP if self.header.is_some() => {
                self.names.add_names_of(body)?;
                if self.names.count() > frame::MAX_NAMES {
                    let reason = "it is over the limit of 4 million names and texts";
                    return Err(Unreadable::Damaged(reason));
                }
                self.steps.push(body_range);
            }
            kind::SNAPSHOT => {
                if let Ok(label) = Reader::new(body).read::<SnapshotLabel>()
                    && label.version == Snapshot::VERSION
                {
                    self.snapshots.push(SnapshotEntry {
                        turn: label.turn,
                        steps_before: self.steps.len(),
                        body: body_range,
                    });
                }
            }
            kind::BOOKMARK => {
                if let Ok(Bookmark { turn, note }) = decode(body) {
                    let steps_before = self.steps.len();
                    self.bookmarks.push(BookmarkEntry { turn, note, steps_before });
                }
            }
            unknown if unknown >= kind::FIRST_SKIPPABLE => {}
            _ => {
                let reason = "a record is out of place, or from a later version of Shiver";
                return Err(Unreadable::TooNew(reason));
            }
        }
        self.end = record_end;
        Ok(())
    }

    /// Where the record of a step starts. Past the last step, that is where the whole records end.
    pub fn start_of_step(&self, number: usize) -> usize {
        match self.steps.get(number) {
            Some(body) => body.start - BYTES_BEFORE_BODY,
            None => self.end,
        }
    }

    /// Decodes a step. `None` means that the recording ends before it, with no damage.
    pub fn step(&self, number: usize) -> Result<Option<Step>, Unreadable> {
        let Some(body) = self.steps.get(number) else {
            return match self.damage {
                Some(damage) => Err(damage),
                None => Ok(None),
            };
        };
        let step: Step = self.names.decode(&self.bytes[body.clone()])?;
        if step.command == Command::Unknown {
            return Err(Unreadable::TooNew("it has a command from a later version of Shiver"));
        }
        Ok(Some(step))
    }

    /// The world in a snapshot, unless the snapshot makes no sense.
    pub fn restore(&self, entry: &SnapshotEntry) -> Option<World> {
        let header = self.header.as_ref()?;
        let mut input = Reader::new(&self.bytes[entry.body.clone()]);
        input.read::<SnapshotLabel>().ok()?;
        let body = input.bytes().ok()?;
        let mut names = NameTable::default();
        names.add_names_of(body).ok()?;
        let snapshot: Snapshot = names.decode(body).ok()?;
        let world = snapshot.restore(header.seed, &header.defs).ok()?;
        (world.turn == entry.turn).then_some(world)
    }
}

/// Reads the whole file, but only once its first bytes show that it is a recording of this format.
fn read_bytes(path: &Path, file: &mut dyn StoredFile) -> Result<Vec<u8>, Diagnostic> {
    let name = path.display();
    let read_error = |error| Diagnostic::io("read", path, &error);
    let start = file.read(frame::PREAMBLE_BYTES as u64).map_err(read_error)?;
    let Some(format) = format_of(&start) else {
        // A file that was cut short inside its preamble is a recording that holds nothing yet.
        if frame::preamble().starts_with(&start) {
            return Ok(start);
        }
        let message = format!("{name} is not a Shiver recording");
        return Err(Diagnostic::error(message).hint("it was left as it is"));
    };
    if format != FORMAT {
        let message = format!(
            "{name} is a recording of format {format}, and this Shiver reads format {FORMAT}"
        );
        return Err(Diagnostic::error(message).hint("update Shiver"));
    }
    if file.size().map_err(read_error)? > frame::MAX_FILE_BYTES {
        let message = format!("{name} is over the limit of 1 GiB for a recording");
        return Err(Diagnostic::error(message).hint("it was left as it is"));
    }
    file.read(frame::MAX_FILE_BYTES).map_err(read_error)
}

fn format_of(preamble: &[u8]) -> Option<u32> {
    let number = preamble.strip_prefix(frame::MAGIC)?.first_chunk()?;
    Some(u32::from_le_bytes(*number))
}
