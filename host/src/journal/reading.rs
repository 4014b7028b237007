//! Rebuilds a world from a recording by applying its events. It needs no mod, and trusts nothing.

use super::frame::{self, FORMAT, HEADER, MAGIC, Next, PREAMBLE, SKIPPABLE, STEP};
use super::names::Names;
use super::{Command, Header};
use crate::diagnostic::Diagnostic;
use crate::world::{Event, World};
use shiver_sdk::wire::decode;
use std::io::Read;
use std::ops::Range;
use std::path::Path;

/// A run as far as it was read.
pub struct Recording {
    pub header: Header,
    pub world: World,
    /// Whether the file ends in part of a record, which was passed over.
    pub is_torn: bool,
    pub(super) names: Names,
    pub(super) bytes: Vec<u8>,
    /// Where in `bytes` the steps that were read lie.
    pub(super) steps: Range<usize>,
}

impl Recording {
    /// The run in the file at `path`, up to the end of `turn` if one is given.
    pub fn open(path: &Path, turn: Option<u32>) -> Result<Self, Diagnostic> {
        let mut file = open_file(path, std::fs::File::options().read(true))?;
        let recording = Self::read(path, &mut file, turn)?;
        let recording = recording
            .ok_or_else(|| Diagnostic::error(format!("{} holds no run yet", path.display())))?;
        match turn.filter(|&turn| turn > recording.world.turn) {
            Some(turn) => Err(Diagnostic::error(format!("{} has no turn {turn}", path.display()))
                .hint(format!("it ends with turn {}", recording.world.turn))),
            None => Ok(recording),
        }
    }

    /// Whether the file at `path` holds a run that is over. Only its last step is decoded, so the
    /// events before it may still turn out to be impossible.
    pub fn is_finished(path: &Path) -> Result<bool, Diagnostic> {
        let bytes = load(path, &mut open_file(path, std::fs::File::options().read(true))?)?;
        let (mut rest, mut names, mut last) =
            (bytes.get(PREAMBLE..).unwrap_or_default(), Names::default(), None);
        while let Next::Record { kind, body, rest: after } = frame::next(rest) {
            if kind == STEP {
                _ = last.replace(body).map(|earlier| names.learn(earlier));
            }
            rest = after;
        }
        let events = last.and_then(|body| names.decode(body).ok()).unwrap_or_default().events;
        Ok(events.iter().any(|event| matches!(event, Event::RunEnded { .. })))
    }

    /// `None` if the file is empty, or was cut short before its run had begun.
    pub(super) fn read(
        path: &Path,
        file: &mut std::fs::File,
        turn: Option<u32>,
    ) -> Result<Option<Self>, Diagnostic> {
        let name = path.display();
        Self::apply_records(load(path, file)?, turn).map_err(|Damage { at, why, last_turn }| {
            let hint = match last_turn {
                Some(turn) => format!("it was left as it is; `shiver replay {name} --turn {turn}` reads what comes before, and a scenario's `from` plays on from there"),
                None => "it was left as it is".into(),
            };
            Diagnostic::error(format!("{name} is damaged at byte {at}: {why}")).hint(hint)
        })
    }

    fn apply_records(bytes: Vec<u8>, turn: Option<u32>) -> Result<Option<Self>, Damage> {
        let (mut run, mut names, mut last_turn): (Option<(Header, World)>, _, _) =
            (None, Names::default(), None);
        let (mut steps, mut is_torn) = (PREAMBLE..PREAMBLE, false);
        while turn.is_none() || last_turn != turn {
            let damage = |why| Damage { at: steps.end, why, last_turn };
            let (kind, body, rest) = match frame::next(bytes.get(steps.end..).unwrap_or_default()) {
                Next::Record { kind, body, rest } => (kind, body, rest),
                Next::Damaged(why) => return Err(damage(why)),
                Next::End => {
                    is_torn = steps.end < bytes.len();
                    break;
                }
            };
            match (kind, &mut run) {
                (HEADER, None) => {
                    let header: Header = decode(body).map_err(|why| damage(why.0))?;
                    let world = World::new(header.seed, header.game.clone(), header.defs.clone());
                    run = Some((header, world.map_err(|why| damage(why.0))?));
                    steps.start = bytes.len() - rest.len();
                }
                (STEP, Some((_, world))) => {
                    let step = names.decode(body).map_err(|why| damage(why.0))?;
                    if step.command == Command::Unknown {
                        return Err(damage("it has a command from a later version of Shiver"));
                    }
                    let applied = step.events.iter().try_for_each(|event| world.apply(event));
                    applied.and_then(|()| world.check_whole()).map_err(|why| damage(why.0))?;
                    last_turn = Some(world.turn);
                }
                (SKIPPABLE.., _) => {}
                _ => {
                    return Err(damage(
                        "a record is out of place, or from a later version of Shiver",
                    ));
                }
            }
            steps.end = bytes.len() - rest.len();
        }
        Ok(run.filter(|_| last_turn.is_some()).map(|(header, world)| Self {
            header,
            world,
            is_torn,
            names,
            bytes,
            steps,
        }))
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

struct Damage {
    at: usize,
    why: &'static str,
    /// The last turn that is whole.
    last_turn: Option<u32>,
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
