//! Rebuilds a world from a recording by applying its events. It needs no mod, and trusts nothing.

use super::damage::Unreadable;
use super::index::{BookmarkEntry, RecordIndex};
use super::records::{Command, Header, Step};
use crate::diagnostic::Diagnostic;
use crate::storage::{Storage, StoredFile};
use crate::world::{World, WorldError, WorldEvent};
use std::path::{Path, PathBuf};

/// A seek tries at most this many snapshots, so that a file full of bad ones cannot make it slow.
const MAX_SNAPSHOTS_TRIED: usize = 3;

/// A recorded run, and a position in it.
pub struct Recording {
    pub header: Header,
    /// The world at that position.
    pub world: World,
    /// Whether the file ends in part of a record, which was passed over.
    pub is_torn: bool,
    pub(super) index: RecordIndex,
    pub(super) steps_applied: usize,
    path: PathBuf,
    /// If there is one, it is asked before each step but the first.
    pub observer: Option<Observer>,
}

/// Is told how many steps have been read and how many there are, and says whether to go on. If it says
/// no, the recording seems to end there.
pub type Observer = Box<dyn Fn(usize, usize) -> bool + Send + Sync>;

impl Recording {
    /// The run that is stored at `path`: at the end of `turn` if one is given, or else at its end.
    pub fn open(storage: &dyn Storage, path: &Path, turn: Option<u32>) -> Result<Self, Diagnostic> {
        let mut file = storage.open_to_read(path)?;
        let recording = Self::read(path, &mut *file, turn)?;
        recording.ok_or_else(|| {
            let problem = Diagnostic::error(format!("{} holds no run yet", path.display()));
            if file.size().is_ok_and(|size| size > 0) {
                return problem.hint("it is cut short; if it is a copy, copy the original again");
            }
            problem
        })
    }

    /// `None` means that the file is empty, or was cut short before its run had begun.
    pub(super) fn read(
        path: &Path,
        file: &mut dyn StoredFile,
        turn: Option<u32>,
    ) -> Result<Option<Self>, Diagnostic> {
        let index = RecordIndex::read(path, file)?;
        let header = match (&index.header, index.damage) {
            (Some(header), _) if !index.steps.is_empty() => header.clone(),
            (_, Some(damage)) => return Err(damage.report(path, index.end, None)),
            (_, None) => return Ok(None),
        };
        let world =
            empty_world(&header).map_err(|why| Unreadable::from(why).report(path, 0, None))?;
        let is_torn = index.damage.is_none() && index.end < index.bytes.len();
        let mut recording = Self {
            header,
            world,
            is_torn,
            index,
            steps_applied: 0,
            path: path.into(),
            observer: None,
        };
        recording.seek(turn)?;
        Ok(Some(recording))
    }

    /// Whether the run that is stored at `path` is over. Only its last step is decoded, so the
    /// events before that may still turn out to be impossible.
    pub fn is_finished(storage: &dyn Storage, path: &Path) -> Result<bool, Diagnostic> {
        let index = RecordIndex::read(path, &mut *storage.open_to_read(path)?)?;
        let Some(last) = index.steps.len().checked_sub(1) else { return Ok(false) };
        let Ok(Some(step)) = index.step(last) else { return Ok(false) };
        Ok(step.events.iter().any(|event| matches!(event, WorldEvent::RunEnded { .. })))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn bookmarks(&self) -> &[BookmarkEntry] {
        &self.index.bookmarks
    }

    /// How many steps lie before the position.
    pub fn steps_applied(&self) -> usize {
        self.steps_applied
    }

    /// Goes to before the run began, where the world has no level and no player.
    pub fn rewind(&mut self) {
        if let Ok(world) = empty_world(&self.header) {
            self.world = world;
            self.steps_applied = 0;
        }
    }

    /// Goes to the end of `turn`, or of the recording. On damage, it stops at the last whole turn.
    pub fn seek(&mut self, turn: Option<u32>) -> Result<(), Diagnostic> {
        let goal = turn.unwrap_or(u32::MAX);
        if self.world.turn >= goal {
            self.rewind();
        }
        self.skip_to_snapshot(goal);
        while self.steps_applied == 0 || self.world.turn < goal {
            let has_advanced = self.advance(|_, _, _| {})?;
            if !has_advanced {
                break;
            }
        }
        if let Some(turn) = turn
            && turn != self.world.turn
        {
            let message = format!("{} has no turn {turn}", self.path.display());
            let hint = format!("it ends with turn {}", self.world.turn);
            return Err(Diagnostic::error(message).hint(hint));
        }
        Ok(())
    }

    /// Jumps ahead to the last usable snapshot that is not after the turn `goal`, if there is one.
    fn skip_to_snapshot(&mut self, goal: u32) {
        let latest_first = self.index.snapshots.iter().rev();
        let candidates = latest_first
            .filter(|entry| entry.turn <= goal && entry.steps_before > self.steps_applied);
        for entry in candidates.take(MAX_SNAPSHOTS_TRIED) {
            if let Some(world) = self.index.restore(entry) {
                self.world = world;
                self.steps_applied = entry.steps_before;
                return;
            }
        }
    }

    /// Applies the next step, and returns whether there was one. Before each event, `watch` is
    /// shown the world, the step, and the event's index in the step.
    pub fn advance(&mut self, watch: impl FnMut(&World, &Step, usize)) -> Result<bool, Diagnostic> {
        if let Some(observer) = &self.observer
            && self.steps_applied > 0
            && !observer(self.steps_applied, self.index.steps.len())
        {
            return Ok(false);
        }
        let last_whole_turn = (self.steps_applied > 0).then_some(self.world.turn);
        let damage = match self.apply_next_step(watch) {
            Ok(has_advanced) => return Ok(has_advanced),
            Err(damage) => damage,
        };
        let offset = self.index.start_of_step(self.steps_applied);
        // The step may be half applied, so the world is built again up to the turn before it.
        self.rewind();
        if last_whole_turn.is_some() {
            self.seek(last_whole_turn)?;
        }
        Err(damage.report(&self.path, offset, last_whole_turn))
    }

    fn apply_next_step(
        &mut self,
        mut watch: impl FnMut(&World, &Step, usize),
    ) -> Result<bool, Unreadable> {
        let Some(step) = self.index.step(self.steps_applied)? else { return Ok(false) };
        for (event_index, event) in step.events.iter().enumerate() {
            watch(&self.world, &step, event_index);
            if matches!(event, WorldEvent::Unknown) {
                return Err(Unreadable::TooNew("it has an event from a later version of Shiver"));
            }
            self.world.apply(event)?;
        }
        self.world.check_player_is_present()?;
        self.steps_applied += 1;
        Ok(true)
    }

    /// What the player did from here on, as far as that can be read.
    pub fn commands_ahead(&self) -> Vec<Command> {
        let mut commands = Vec::new();
        let mut number = self.steps_applied;
        while let Ok(Some(step)) = self.index.step(number) {
            if step.command.is_from_player() {
                commands.push(step.command);
            }
            number += 1;
        }
        commands
    }
}

fn empty_world(header: &Header) -> Result<World, WorldError> {
    World::new(header.seed, header.game.clone(), header.defs.clone())
}
