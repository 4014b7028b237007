//! Rebuilds a world from a recording by applying its events. It needs no mod, and trusts nothing.

use super::tape::{Tape, open_file};
use super::{Bookmark, Command, Header, Step};
use crate::diagnostic::Diagnostic;
use crate::world::{Event, Impossible, World};
use std::fs::File;
use std::path::{Path, PathBuf};

/// A recorded run, and a place in it.
pub struct Recording {
    pub header: Header,
    /// The world at that place.
    pub world: World,
    /// Whether the file ends in part of a record, which was passed over.
    pub is_torn: bool,
    pub(super) tape: Tape,
    /// How many steps have been applied.
    pub(super) place: usize,
    path: PathBuf,
}

impl Recording {
    /// The run in the file at `path`: at the end of `turn` if one is given, or else at its end.
    pub fn open(path: &Path, turn: Option<u32>) -> Result<Self, Diagnostic> {
        let recording = Self::read(path, &mut open_file(path, File::options().read(true))?, turn)?;
        recording.ok_or_else(|| Diagnostic::error(format!("{} holds no run yet", path.display())))
    }

    /// `None` if the file is empty, or was cut short before its run had begun.
    pub(super) fn read(
        path: &Path,
        file: &mut File,
        turn: Option<u32>,
    ) -> Result<Option<Self>, Diagnostic> {
        let tape = Tape::read(path, file)?;
        let Some(header) = tape.header.clone().filter(|_| !tape.steps.is_empty()) else {
            return tape
                .damage
                .map_or(Ok(None), |why| Err(damaged(path, tape.span.end, why, None)));
        };
        let world = blank(&header).map_err(|why| damaged(path, 0, why.0, None))?;
        let is_torn = tape.damage.is_none() && tape.span.end < tape.bytes.len();
        let mut recording = Self { header, world, is_torn, tape, place: 0, path: path.into() };
        recording.seek(turn).map(|()| Some(recording))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn bookmarks(&self) -> &[Bookmark] {
        &self.tape.bookmarks
    }

    /// Goes to before the run began, where the world has no level and no player.
    pub fn rewind(&mut self) {
        if let Ok(world) = blank(&self.header) {
            (self.world, self.place) = (world, 0);
        }
    }

    /// Goes to the end of `turn`, or of the recording. On damage, it is left at the last whole turn.
    pub fn seek(&mut self, turn: Option<u32>) -> Result<(), Diagnostic> {
        let goal = turn.unwrap_or(u32::MAX);
        if self.world.turn >= goal {
            self.rewind();
        }
        let ahead =
            self.tape.stills.iter().rev().filter(|it| it.turn <= goal && it.steps > self.place);
        if let Some(found) =
            ahead.take(3).find_map(|still| Some((self.tape.world(still)?, still.steps)))
        {
            (self.world, self.place) = found;
        }
        while (self.place == 0 || self.world.turn < goal) && self.advance(|_, _, _| {})? {}
        match turn.filter(|&turn| turn != self.world.turn) {
            Some(turn) => {
                Err(Diagnostic::error(format!("{} has no turn {turn}", self.path.display()))
                    .hint(format!("it ends with turn {}", self.world.turn)))
            }
            None => Ok(()),
        }
    }

    /// Applies the next step, and shows `watch` the world before each of its events, with that
    /// event's place in it. False if there is no next step.
    pub fn advance(
        &mut self,
        mut watch: impl FnMut(&World, &Step, usize),
    ) -> Result<bool, Diagnostic> {
        let last_turn = (self.place > 0).then_some(self.world.turn);
        let applied = match (self.tape.step(self.place), self.tape.damage) {
            (None, None) => return Ok(false),
            (None, Some(why)) | (Some(Err(why)), _) => Err(why),
            (Some(Ok(step)), _) => {
                let each = step.events.iter().enumerate().try_for_each(|(n, event)| {
                    watch(&self.world, &step, n);
                    self.world.apply(event)
                });
                each.and_then(|()| self.world.check_whole()).map_err(|why| why.0)
            }
        };
        let Err(why) = applied else {
            self.place += 1;
            return Ok(true);
        };
        let problem = damaged(&self.path, self.tape.start_of(self.place), why, last_turn);
        self.rewind();
        last_turn.map_or(Ok(()), |turn| self.seek(Some(turn))).and(Err(problem))
    }

    /// What the player did from here on, as far as that can be read.
    pub fn commands_ahead(&self) -> Vec<Command> {
        let steps = (self.place..).map_while(|n| self.tape.step(n)?.ok());
        steps.map(|step| step.command).filter(Command::is_the_players).collect()
    }

    /// Whether the file at `path` holds a run that is over. Only its last step is decoded, so the
    /// events before it may still turn out to be impossible.
    pub fn is_finished(path: &Path) -> Result<bool, Diagnostic> {
        let tape = Tape::read(path, &mut open_file(path, File::options().read(true))?)?;
        let last =
            tape.step(tape.steps.len().wrapping_sub(1)).and_then(Result::ok).unwrap_or_default();
        Ok(last.events.iter().any(|event| matches!(event, Event::RunEnded { .. })))
    }
}

fn blank(header: &Header) -> Result<World, Impossible> {
    World::new(header.seed, header.game.clone(), header.defs.clone())
}

fn damaged(path: &Path, at: usize, why: &str, last_turn: Option<u32>) -> Diagnostic {
    let name = path.display();
    let offer = last_turn.map(|turn| {
        format!("; `shiver replay {name} --turn {turn}` reads what comes before, and can play on from there")
    });
    let state = if why.contains("later version") { "cannot be read past" } else { "is damaged at" };
    Diagnostic::error(format!("{name} {state} byte {at}: {why}"))
        .hint(format!("it was left as it is{}", offer.unwrap_or_default()))
}
