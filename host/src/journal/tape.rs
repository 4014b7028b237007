//! A recording's bytes, checked and indexed but not yet applied.

use super::frame::{
    self, BOOKMARK, FORMAT, HEADER, MAGIC, Next, PREAMBLE, SKIPPABLE, SNAPSHOT, STEP,
};
use super::names::Names;
use super::{Bookmark, Command, Header, Step};
use crate::diagnostic::Diagnostic;
use crate::world::{Snapshot, World};
use shiver_sdk::wire::{Reader, Wire, decode};
use std::io::Read;
use std::ops::Range;
use std::path::Path;

/// The bytes before a record's body, and after it.
const MARGINS: (usize, usize) = (9, 4);

#[derive(Default)]
pub struct Tape {
    pub bytes: Vec<u8>,
    pub header: Option<Header>,
    /// Where the header's record ends, and where the last whole record does.
    pub span: Range<usize>,
    /// Each step's body.
    pub steps: Vec<Range<usize>>,
    pub stills: Vec<Still>,
    pub bookmarks: Vec<Bookmark>,
    pub names: Names,
    /// What is wrong with the record after the last whole one.
    pub damage: Option<&'static str>,
}

/// Where a snapshot is.
pub struct Still {
    pub turn: u32,
    /// How many steps come before it.
    pub steps: usize,
    pub body: Range<usize>,
}

impl Tape {
    pub fn read(path: &Path, file: &mut std::fs::File) -> Result<Self, Diagnostic> {
        let (bytes, mut tape) =
            (load(path, file)?, Self { span: PREAMBLE..PREAMBLE, ..Self::default() });
        while tape.damage.is_none() {
            match frame::next(bytes.get(tape.span.end..).unwrap_or_default()) {
                Next::Record { kind, body, rest } => match tape.index(kind, body) {
                    Ok(()) => tape.span.end = bytes.len() - rest.len(),
                    Err(why) => tape.damage = Some(why),
                },
                Next::Damaged(why) => tape.damage = Some(why),
                Next::End => break,
            }
        }
        Ok(Self { bytes, ..tape })
    }

    fn index(&mut self, kind: u8, body: &[u8]) -> Result<(), &'static str> {
        let place = self.span.end + MARGINS.0..self.span.end + MARGINS.0 + body.len();
        match (kind, &self.header) {
            (HEADER, None) => {
                self.header = Some(decode(body).map_err(|why| why.0)?);
                self.span.start = place.end + MARGINS.1;
            }
            (STEP, Some(_)) => {
                self.names.learn(body).map_err(|why| why.0)?;
                if self.names.count() > frame::NAMES {
                    return Err("it is over the limit of 4 million names and texts");
                }
                self.steps.push(place);
            }
            (SNAPSHOT, _) => {
                if let Ok((Snapshot::VERSION, turn)) = Wire::take(&mut Reader::new(body)) {
                    self.stills.push(Still { turn, steps: self.steps.len(), body: place });
                }
            }
            (BOOKMARK, _) => self.bookmarks.extend(decode(body).ok()),
            (SKIPPABLE.., _) => {}
            _ => return Err("a record is out of place, or from a later version of Shiver"),
        }
        Ok(())
    }

    /// Where the record of step `n` starts; past the last, where the whole records end.
    pub fn start_of(&self, n: usize) -> usize {
        self.steps.get(n).map_or(self.span.end, |body| body.start - MARGINS.0)
    }

    pub fn step(&self, n: usize) -> Option<Result<Step, &'static str>> {
        let step = self.names.decode::<Step>(&self.bytes[self.steps.get(n)?.clone()]);
        Some(step.map_err(|why| why.0).and_then(|step| match step.command {
            Command::Unknown => Err("it has a command from a later version of Shiver"),
            _ => Ok(step),
        }))
    }

    /// The world in a snapshot, unless that makes no sense.
    pub fn world(&self, still: &Still) -> Option<World> {
        let (header, mut names) = (self.header.as_ref()?, Names::default());
        let mut input = Reader::new(&self.bytes[still.body.clone()]);
        let body = <(u32, u32)>::take(&mut input).and_then(|_| input.bytes()).ok()?;
        let snapshot: Snapshot = names.learn(body).and_then(|()| names.decode(body)).ok()?;
        snapshot.restore(header.seed, header.game.clone()).ok().filter(|it| it.turn == still.turn)
    }
}

/// All of a file that starts as a recording of this format does.
fn load(path: &Path, file: &mut std::fs::File) -> Result<Vec<u8>, Diagnostic> {
    let (name, failed) = (path.display(), |error| Diagnostic::io("read", path, &error));
    let mut bytes = Vec::new();
    file.take(PREAMBLE as u64).read_to_end(&mut bytes).map_err(failed)?;
    match bytes
        .strip_prefix(MAGIC)
        .and_then(|rest| rest.first_chunk())
        .map(|&it| u32::from_le_bytes(it))
    {
        Some(FORMAT) if file.metadata().map_err(failed)?.len() > frame::BYTES => {
            let message = format!("{name} is over the limit of 1 GiB for a recording");
            return Err(Diagnostic::error(message).hint("it was left as it is"));
        }
        Some(FORMAT) => _ = file.read_to_end(&mut bytes).map_err(failed)?,
        Some(format) => {
            return Err(Diagnostic::error(format!(
                "{name} is a recording of format {format}, and this Shiver reads format {FORMAT}"
            ))
            .hint("update Shiver"));
        }
        None if frame::preamble().starts_with(&bytes) => {}
        None => {
            return Err(Diagnostic::error(format!("{name} is not a Shiver recording"))
                .hint("it was left as it is"));
        }
    }
    Ok(bytes)
}

pub(super) fn open_file(
    path: &Path,
    options: &std::fs::OpenOptions,
) -> Result<std::fs::File, Diagnostic> {
    // Opening a pipe or a device could wait for ever.
    if path.metadata().is_ok_and(|about| !about.is_file()) {
        return Err(Diagnostic::error(format!("{} is not a file", path.display())));
    }
    options.open(path).map_err(|error| Diagnostic::io("open", path, &error))
}
