//! A run in progress: it plays commands, saves each one, and can change its mods on the way.

use super::library::Library;
use super::mod_warnings::ModChange;
use super::summary::{Summary, summarize};
use crate::content::{GameDef, Settings};
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::journal::{Bookmark, Command, Header, Journal, Recording, Script, Step};
use crate::profile::{Profile, ProfileSource, ProfileStore, copy_for_run, merge_into_store};
use crate::rules::{self, LogEntry, Mods, Odds, Opening, Reloaded};
use crate::storage::Storage;
use crate::world::{World, WorldError, WorldEvent, find_renames};
use shiver_sdk::{Action, ActorId, Flash, Id, Refusal, Text};
use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;

/// A run in progress. If it has a save, each command is in that save before its result is returned.
pub struct Game {
    world: World,
    mods: Rc<dyn Mods>,
    journal: Option<Journal>,
    script: Option<Script>,
    /// Where the run's writes to the profile go.
    profile: Option<Rc<dyn ProfileStore>>,
    warnings: Vec<Diagnostic>,
    /// Why the world can no longer be trusted to match the save. Every later command fails with it.
    broken: Option<Diagnostic>,
}

/// What a run begins with.
pub(super) struct NewRun<'a> {
    pub header: Header,
    /// With none, it begins on the game's first level.
    pub opening: Option<&'a Opening>,
    pub profile: &'a ProfileSource,
    /// Its pieces replace those of the same names in `profile`, for this run.
    pub laid_over: Profile,
}

/// What came of a command, for whoever gave it.
#[derive(Debug, Clone, Default)]
pub struct Played {
    /// Why it did not happen, if it did not. Then no turn has passed.
    pub refusal: Option<Refusal>,
    pub flashes: Vec<Flash>,
    pub logs: Vec<LogEntry>,
    pub damage_taken: Vec<DamageTaken>,
    /// The fuel burnt by each kind of monster, and by each part that is not a brain.
    pub fuel: BTreeMap<Id, u64>,
    /// How many turns are finished now.
    pub turn: u32,
    /// What was recorded.
    pub events: Vec<WorldEvent>,
}

/// One loss of the player's hit points.
#[derive(Debug, Clone)]
pub struct DamageTaken {
    /// The definition that is to blame, if there is one.
    pub source: Option<Id>,
    pub amount: i32,
}

impl Game {
    fn new(
        world: World,
        library: &Library,
        journal: Option<Journal>,
        script: Option<Script>,
    ) -> Self {
        let mods = library.mods.clone();
        let warnings = library.content.warnings.clone();
        let mut game = Self { world, mods, journal, script, profile: None, warnings, broken: None };
        game.collect_save_warnings();
        game
    }

    /// Starts a new run. The save is made only once the run has started, so a game that cannot start
    /// leaves no file behind.
    pub(super) fn begin(
        library: &Library,
        run: NewRun,
        storage: &dyn Storage,
        save: Option<&Path>,
    ) -> Result<Self> {
        let NewRun { header, opening, profile, laid_over } = run;
        let mut world =
            World::new(header.seed, header.game.clone(), header.defs.clone()).map_err(rules_bug)?;
        let mods = &*library.mods;
        let (mut starting_profile, number) = match profile {
            ProfileSource::Given(given) => (given.clone(), 0),
            ProfileSource::Stored(store) => (store.read()?, store.new_run_number()),
        };
        starting_profile.lay_over(laid_over);
        let copy = copy_for_run(&starting_profile, &world, mods, number);
        let begun = rules::begin(&mut world, mods, opening, &copy);
        let events = match checked(begun, mods)? {
            Ok(result) => result.events,
            Err(reason) => {
                let message = format!("the game `{}` cannot start: {reason}", header.game);
                return Err(Diagnostic::error(message).into());
            }
        };
        let mut journal = None;
        if let Some(path) = save {
            let command = Command::Begin { shiver: shiver_version(), engine: engine_of(library) };
            journal
                .insert(Journal::create(storage, path)?)
                .start(&header, &Step { command, events })?;
        }
        let mut game = Self::new(world, library, journal, header.script);
        for id in opening.map(|opening| opening.disabled_ids(&header.defs)).unwrap_or_default() {
            let warning = format!("`{id}` is disabled, so this run starts without it");
            game.warnings.push(Diagnostic::warning(warning));
        }
        game.warnings.extend(copy.problems.into_iter().map(Diagnostic::warning));
        game.use_profile(profile);
        Ok(game)
    }

    /// Has the run write to `profile` from now on, and merges what it has written so far. A run that
    /// began without a profile never writes to one.
    pub(super) fn use_profile(&mut self, profile: &ProfileSource) {
        if let ProfileSource::Stored(store) = profile
            && self.has_profile()
        {
            self.profile = Some(store.clone());
            if self.world.profile_writes.count > 0 {
                self.merge_profile();
            }
        }
    }

    /// Whether the run began with a stored profile, and is not a fork.
    pub fn has_profile(&self) -> bool {
        self.world.profile_writes.run != 0
    }

    /// Records that this fork is not the run that the profile knows.
    pub(super) fn unlink_profile(&mut self, library: &Library) -> Result<()> {
        if self.has_profile() && !self.world.is_over() {
            let event = WorldEvent::ProfileLinked { run: 0 };
            self.world.apply(&event).map_err(rules_bug)?;
            self.save(&reload_step(library, vec![event]))?;
        }
        Ok(())
    }

    /// The save is made safe first, so that the profile never has a write that the save could lose.
    fn merge_profile(&mut self) {
        let Some(store) = self.profile.clone() else { return };
        self.sync_save();
        for warning in merge_into_store(&*store, &self.world, &*self.mods) {
            if self.warnings.iter().all(|known| known.message() != warning.message()) {
                self.warnings.push(warning);
            }
        }
    }

    /// Goes on with `recording`, under the mods and settings that there are now.
    pub fn resume(
        library: &Library,
        recording: Recording,
        journal: Option<Journal>,
        settings: &Settings,
    ) -> Result<Self> {
        let mut game = Self::new(recording.world, library, journal, recording.header.script);
        if recording.is_torn {
            game.warnings.push(torn_save_warning(game.world.turn));
        }
        if !game.world.is_over() {
            let old_defs = game.world.defs.clone();
            let reloaded = reload(&mut game.world, library, settings)?;
            let change =
                ModChange { library, old_defs: &old_defs, world: &game.world, reloaded: &reloaded };
            game.warnings.extend(change.warnings_on_opening());
            game.save(&reload_step(library, reloaded.events))?;
        }
        Ok(game)
    }

    /// Plays a turn: the player's `action`, then everyone else who is due.
    pub fn play(&mut self, action: Action) -> Result<Played> {
        self.execute(Command::Act(action))
    }

    /// Chooses an option of the open encounter, by its id.
    pub fn choose(&mut self, option: &str) -> Result<Played> {
        self.execute(Command::Choose(option.into()))
    }

    /// Plays one of the player's commands, and saves it.
    pub fn execute(&mut self, command: Command) -> Result<Played> {
        if let Some(problem) = &self.broken {
            return Err(problem.clone().into());
        }
        if self.world.is_over() {
            return Err(Diagnostic::error("the run is over").into());
        }
        let profile_writes = self.world.profile_writes.count;
        let world = &mut self.world;
        let mods = &*self.mods;
        let result = match &command {
            Command::Act(action) => rules::act(world, mods, action.clone()),
            Command::Conjure(effect) => rules::conjure(world, mods, (**effect).clone()),
            Command::Choose(option) => rules::choose(world, mods, option, None),
            Command::Answer(option, answer) => {
                rules::choose(world, mods, option, Some(answer.clone()))
            }
            Command::Open(encounter) => rules::open(world, mods, encounter),
            Command::Abandon => rules::abandon(world, mods),
            Command::Begin { .. } | Command::Reload { .. } | Command::Unknown => {
                return Err(Diagnostic::error("a player cannot give that command").into());
            }
        };
        let result = checked(result, mods).map_err(|problem| self.mark_broken(problem))?;

        let mut played = Played {
            refusal: result.refusal,
            fuel: result.fuel,
            turn: self.world.turn,
            logs: self.mods.take_logs(),
            ..Played::default()
        };
        for event in &result.events {
            if let WorldEvent::Flashed(flash) = event {
                played.flashes.push(flash.clone());
            } else if let WorldEvent::Damaged { actor: ActorId::PLAYER, amount, source } = event {
                played.damage_taken.push(DamageTaken { source: source.clone(), amount: *amount });
            }
        }
        let step = Step { command, events: result.events };
        self.save(&step).map_err(|problem| self.mark_broken(problem))?;
        if self.world.profile_writes.count != profile_writes {
            self.merge_profile();
        }
        Ok(Played { events: step.events, ..played })
    }

    fn mark_broken(&mut self, problem: Diagnostic) -> Diagnostic {
        self.broken = Some(problem.clone());
        problem
    }

    fn save(&mut self, step: &Step) -> Result<(), Diagnostic> {
        let result = match &mut self.journal {
            Some(journal) if !step.events.is_empty() => journal.append(step, &self.world),
            _ => return Ok(()),
        };
        self.collect_save_warnings();
        result
    }

    fn collect_save_warnings(&mut self) {
        if let Some(journal) = &mut self.journal {
            self.warnings.extend(journal.take_warnings());
        }
    }

    /// Makes sure that the save is still in its place and survives a power cut. Dropping the game
    /// does the same, but cannot add to the warnings.
    pub fn sync_save(&mut self) {
        if let Some(Err(problem)) = self.journal.as_mut().map(Journal::sync) {
            self.warnings.push(Diagnostic::warning(problem.message()));
        }
        self.collect_save_warnings();
    }

    /// Bookmarks this turn in the save, and returns a copy of the whole save.
    pub fn bookmark(&mut self, note: &str) -> Result<Vec<u8>, Diagnostic> {
        let Some(journal) = &mut self.journal else {
            return Err(Diagnostic::error("this run is not being saved"));
        };
        let copy = journal.bookmark(&Bookmark { turn: self.world.turn, note: Text::clipped(note) });
        self.collect_save_warnings();
        copy
    }

    /// Goes on with other mods or settings. If they will not do, nothing changes.
    pub fn swap_mods(&mut self, library: &Library, settings: &Settings) -> Result<()> {
        if self.world.is_over() {
            self.mods = library.mods.clone();
            self.warnings = library.content.warnings.clone();
            return Ok(());
        }
        // The change is made on a copy. A mod that is still there must not go dormant by it.
        let mut world = self.world.clone();
        let reloaded = reload(&mut world, library, settings)?;
        let change =
            ModChange { library, old_defs: &self.world.defs, world: &world, reloaded: &reloaded };
        Error::check(change.new_failures())?;

        self.warnings = [library.content.warnings.clone(), change.warnings_during_play()].concat();
        self.mods = library.mods.clone();
        self.world = world;
        self.save(&reload_step(library, reloaded.events))
            .map_err(|problem| self.mark_broken(problem))?;
        Ok(())
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn mods(&self) -> &dyn Mods {
        &*self.mods
    }

    /// The run as `shiver run --json` prints it.
    pub fn summary(&self) -> Summary {
        summarize(&self.world)
    }

    /// What an attack would do. Asking changes nothing, and does not reveal the coming roll.
    pub fn odds(&self, attacker: ActorId, target: ActorId) -> Odds {
        rules::odds(&self.world, &*self.mods, attacker, target)
    }

    /// Whether an encounter could start now. Asking changes nothing.
    pub fn is_available(&self, encounter: &Id) -> bool {
        rules::is_available(&self.world, &*self.mods, encounter)
    }

    pub fn save_path(&self) -> Option<&Path> {
        self.journal.as_ref().map(Journal::path)
    }

    /// The scenario that the run began from, if it began from one.
    pub fn script(&self) -> Option<&Script> {
        self.script.as_ref()
    }

    /// What a player should know about the run's mods and its save. Playing can add to the end of
    /// this list, and [`swap_mods`](Self::swap_mods) starts it afresh.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}

/// Makes the library's definitions those of `world`, which is not to be used after an error.
fn reload(world: &mut World, library: &Library, settings: &Settings) -> Result<Reloaded> {
    let defs = &library.content.defs;
    let game_id = find_renames(&world.defs, defs).of::<GameDef>(&world.game_id);
    let cannot_go_on = |reason: &str| {
        Diagnostic::error(format!("this run of `{game_id}` cannot go on: {reason}"))
            .hint("name the game's mod with --mod; `shiver replay` reads the run without it")
    };
    if defs.games.get(&game_id).is_none() {
        return Err(cannot_go_on("no mod defines that game").into());
    }
    let mods = &*library.mods;
    let reloaded = checked(rules::reload(world, mods, defs, settings), mods)?;
    if let Some(reason) = reloaded.failed.get(game_id.owner()) {
        return Err(cannot_go_on(reason).into());
    }
    Ok(reloaded)
}

fn reload_step(library: &Library, events: Vec<WorldEvent>) -> Step {
    let command = Command::Reload { shiver: shiver_version(), engine: engine_of(library) };
    Step { command, events }
}

fn torn_save_warning(turn: u32) -> Diagnostic {
    Diagnostic::warning(format!(
        "the save ends in a half-written turn, which is dropped, so the run goes on from turn {turn}"
    ))
    .hint("if this file is a copy, the original may have more turns")
}

fn shiver_version() -> Text {
    env!("CARGO_PKG_VERSION").into()
}

fn engine_of(library: &Library) -> Text {
    library.mods.engine().into()
}

/// What the rules came to, unless they went wrong or could not load some code that they called.
fn checked<T>(result: Result<T, WorldError>, mods: &dyn Mods) -> Result<T, Diagnostic> {
    match mods.load_failure() {
        Some(problem) => Err(problem),
        None => result.map_err(rules_bug),
    }
}

fn rules_bug(WorldError(reason): WorldError) -> Diagnostic {
    Diagnostic::error(format!("the rules went wrong: {reason}")).hint(
        "this is a bug in Shiver; the save is intact up to the turn before, so please report it with that file",
    )
}
