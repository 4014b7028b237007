//! World, rules, mods and journal as one object: the door for everything above.

mod library;
mod open;
mod options;
mod saves;
mod summary;

pub use library::Library;
pub use open::{Request, Setup, Start, resume, swap};
pub use options::Options;
pub use saves::{SavedRun, Saves, unused};
pub use summary::{
    ActorSummary, EncounterSummary, FaultSummary, OptionSummary, PlayerSummary, Summary,
};

use crate::diagnostic::{Diagnostic, Result};
use crate::journal::{Bookmark, Command, Journal, Script, Step};
use crate::rules::{self, Mods, Odds};
use crate::world::{Event, Impossible, World};
use shiver_sdk::{Action, ActorId, Flash, Id, Refusal, Text};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// A run in progress. If it has a save, each command is in that file before `play` returns.
///
/// Mods run on the calling thread, which needs 2 MiB of stack free.
pub struct Game {
    world: World,
    mods: Rc<dyn Mods>,
    journal: Option<Journal>,
    script: Option<Script>,
    warnings: Vec<Diagnostic>,
    /// Why the world can no longer be trusted to match the save.
    broken: Option<Diagnostic>,
}

/// What came of an action.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Played {
    /// Why it did not happen, if it did not. Then no turn has passed.
    pub refusal: Option<Refusal>,
    pub(crate) flashes: Vec<Flash>,
    /// What mods logged, each line with its part.
    pub(crate) logs: Vec<(Id, Text)>,
    /// The damage that the player took, each time with its source.
    pub(crate) harm: Vec<(Option<Id>, i32)>,
    pub(crate) fuel: BTreeMap<Id, u64>,
}

impl Game {
    /// Plays a turn: the player's `action`, then everyone else who is due.
    ///
    /// # Errors
    /// If the run is over, or the turn could not be saved. After the latter, open the save again.
    pub fn play(&mut self, action: Action) -> Result<Played> {
        self.obey(Command::Act(action))
    }

    /// Chooses an option, by its id, of the encounter in the [`summary`](Self::summary). That takes
    /// no turn. While an encounter is open, every action is refused.
    ///
    /// # Errors
    /// As for [`play`](Self::play).
    pub fn choose(&mut self, option: &str) -> Result<Played> {
        self.obey(Command::Choose(option.into()))
    }

    pub(crate) fn obey(&mut self, command: Command) -> Result<Played> {
        self.broken.clone().map_or(Ok(()), Err)?;
        let (world, mods) = (&mut self.world, &*self.mods);
        let played = match &command {
            _ if world.is_over() => return Err(Diagnostic::error("the run is over").into()),
            Command::Act(action) => rules::act(world, mods, action.clone()),
            Command::Conjure(effect) => rules::conjure(world, mods, (**effect).clone()),
            Command::Choose(option) => rules::choose(world, mods, option),
            Command::Abandon => rules::abandon(world, mods),
            _ => return Err(Diagnostic::error("a player cannot give that command").into()),
        };
        let played = played.map_err(bug).and_then(|rules::Played { events, refusal, fuel }| {
            let mut played =
                Played { refusal, fuel, logs: self.mods.take_logs(), ..Played::default() };
            for event in &events {
                match event {
                    Event::Flashed(flash) => played.flashes.push(flash.clone()),
                    Event::Damaged { actor: ActorId::PLAYER, amount, source } => {
                        played.harm.push((source.clone(), *amount))
                    }
                    _ => {}
                }
            }
            self.record(Step { command, events }).map(|()| played)
        });
        Ok(played.inspect_err(|problem| self.broken = Some(problem.clone()))?)
    }

    /// The run as `shiver run --json` prints it.
    pub fn summary(&self) -> Summary {
        Summary::of(&self.world)
    }

    /// What a player should know about how the run was opened, such as a mod that is missing.
    pub fn warnings(&self) -> Vec<String> {
        self.warnings.iter().map(Diagnostic::to_string).collect()
    }

    /// Bookmarks this turn in the save, and writes a copy of that into `folder`, to send.
    pub(crate) fn report(&mut self, note: &str, folder: &Path) -> Result<PathBuf, Diagnostic> {
        let (world, journal) = (&self.world, self.journal.as_mut());
        let journal = journal.ok_or_else(|| Diagnostic::error("this run is not being saved"))?;
        let bytes = journal.bookmark(&Bookmark { turn: world.turn, note: Text::clipped(note) })?;
        let path = unused(
            folder,
            &format!("{}-{}-turn-{}", world.game_id.owner(), world.seed, world.turn),
        );
        crate::home::replace(&path, &bytes).map(|()| path)
    }

    fn record(&mut self, step: Step) -> Result<(), Diagnostic> {
        match &mut self.journal {
            Some(journal) if !step.events.is_empty() => journal.append(&step, &self.world),
            _ => Ok(()),
        }
    }
}

/// What the rest of the host reads of a game. It is a trait so that the library need not promise it.
pub trait Inside {
    fn world(&self) -> &World;
    fn mods(&self) -> &dyn Mods;
    /// What an attack would do. It changes nothing, and does not reveal the coming roll.
    fn odds(&self, attacker: ActorId, target: ActorId) -> Odds;
    /// Whether an encounter could start now. It changes nothing.
    fn is_available(&self, encounter: &Id) -> bool;
    fn save_path(&self) -> Option<&Path>;
    fn script(&self) -> Option<&Script>;
    fn diagnostics(&self) -> &[Diagnostic];
}

impl Inside for Game {
    fn world(&self) -> &World {
        &self.world
    }

    fn mods(&self) -> &dyn Mods {
        &*self.mods
    }

    fn odds(&self, attacker: ActorId, target: ActorId) -> Odds {
        rules::odds(&self.world, &*self.mods, attacker, target)
    }

    fn is_available(&self, encounter: &Id) -> bool {
        rules::is_available(&self.world, &*self.mods, encounter)
    }

    fn save_path(&self) -> Option<&Path> {
        self.journal.as_ref().map(Journal::path)
    }

    fn script(&self) -> Option<&Script> {
        self.script.as_ref()
    }

    fn diagnostics(&self) -> &[Diagnostic] {
        &self.warnings
    }
}

fn bug(why: Impossible) -> Diagnostic {
    Diagnostic::error(format!("the rules went wrong: {}", why.0))
        .hint("this is a bug in Shiver; the save is intact up to the turn before, so please report it with that file")
}
