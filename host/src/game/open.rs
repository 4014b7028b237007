//! Starting a run, or continuing the one in a save.

use super::{Game, Library, bug};
use crate::content::{Definitions, Settings};
use crate::diagnostic::{Diagnostic, Result};
use crate::journal::{Command, Header, Journal, Recording, Script, Step};
use crate::rules::{self, Opening};
use crate::world::World;
use shiver_sdk::{Id, Text};
use std::path::Path;

/// Which run is wanted. What is given must match a save that exists.
#[derive(Clone, Default)]
pub struct Request<'a> {
    pub game: Option<&'a str>,
    pub seed: Option<u64>,
    /// The seed if nothing else gives one.
    pub fallback_seed: u64,
    pub save: Option<&'a Path>,
    pub scenario: Option<&'a dyn Setup>,
    /// Values that replace the recorded ones.
    pub settings: Settings,
}

/// A scenario, as far as opening a game goes.
pub trait Setup {
    fn script(&self) -> Script;
    /// How it starts. This is asked only of a new run, so a save opens even if the scenario's mods
    /// are missing.
    fn start(&self, library: &Library, game: Option<&str>) -> Result<Start>;
}

pub enum Start {
    Map {
        game: Id,
        seed: Option<u64>,
        opening: Box<Opening>,
        settings: Settings,
    },
    /// With `repeats`, the player is to do what the recording shows next.
    Recorded {
        recording: Box<Recording>,
        settings: Settings,
        repeats: bool,
    },
}

impl Request<'_> {
    /// Continues the run in the save if there is one, and otherwise starts it.
    pub fn open(&self, library: &Library) -> Result<Game> {
        if let Some((journal, Some(recording))) =
            self.save.filter(|path| path.exists()).map(Journal::open).transpose()?
        {
            self.check_against(&recording, journal.path(), self.scenario.map(Setup::script))?;
            return resume(library, recording, Some(journal), &self.settings);
        }
        let script = self.scenario.map(Setup::script);
        let (game, seed, opening, mut settings) =
            match self.scenario.map(|it| it.start(library, self.game)).transpose()? {
                None => (library.game(self.game)?, None, None, Settings::new()),
                Some(Start::Map { game, seed, opening, settings }) => {
                    (game, seed, Some(opening), settings)
                }
                Some(Start::Recorded { mut recording, settings, repeats }) => {
                    let commands = if repeats { recording.commands_ahead() } else { Vec::new() };
                    let first_turn = recording.world.turn;
                    recording.header.script =
                        script.map(|it| Script { first_turn, commands, ..it });
                    return self.fork(library, *recording, settings);
                }
            };
        settings.extend(self.settings.clone());
        let defs = Definitions { chosen: settings, ..library.content.defs.clone() };
        let header =
            Header { seed: self.seed.or(seed).unwrap_or(self.fallback_seed), game, script, defs };
        let mut world =
            World::new(header.seed, header.game.clone(), header.defs.clone()).map_err(bug)?;
        let begun = rules::begin(&mut world, &*library.mods, opening.as_deref()).map_err(bug)?;
        let begun = begun.map_err(|why| {
            Diagnostic::error(format!("the game `{}` cannot start: {why}", header.game))
        })?;
        let mut journal = self.save.map(Journal::create).transpose()?;
        if let Some(journal) = &mut journal {
            let (shiver, engine) = versions(library);
            journal.start(
                &header,
                &Step { command: Command::Begin { shiver, engine }, events: begun.events },
            )?;
        }
        let (mods, warnings) = (library.mods.clone(), library.content.warnings.clone());
        Ok(Game { world, mods, journal, script: header.script, warnings, broken: None })
    }

    /// Plays on from a recorded turn, into a new file.
    pub fn fork(
        &self,
        library: &Library,
        recording: Recording,
        mut settings: Settings,
    ) -> Result<Game> {
        self.check_against(&recording, Path::new("the scenario's recording"), None)?;
        let mut journal = self.save.map(Journal::create).transpose()?;
        journal.iter_mut().try_for_each(|journal| journal.fork(&recording))?;
        settings.extend(self.settings.clone());
        resume(library, recording, journal, &settings)
    }

    fn check_against(
        &self,
        recording: &Recording,
        path: &Path,
        script: Option<Script>,
    ) -> Result<(), Diagnostic> {
        let header = &recording.header;
        let conflict = |holds: String, asked: String| {
            Err(Diagnostic::error(format!("{} holds {holds}, not {asked}", path.display()))
                .hint("leave that out to go on with this run; for a new one, use `play --new` or another --save"))
        };
        if let Some(game) =
            self.game.filter(|&game| game != &*header.game && game != header.game.name())
        {
            return conflict(format!("a run of `{}`", header.game), format!("`{game}`"));
        }
        if let Some(seed) = self.seed.filter(|&seed| seed != header.seed) {
            return conflict(format!("a run with seed {}", header.seed), seed.to_string());
        }
        match (&header.script, script) {
            (None, Some(_)) => {
                conflict(format!("a whole run of `{}`", header.game), "a scenario".into())
            }
            (Some(saved), Some(asked)) if saved.fingerprint != asked.fingerprint => {
                conflict("another scenario".into(), "this one".into())
            }
            _ => Ok(()),
        }
    }
}

fn versions(library: &Library) -> (Text, Text) {
    (env!("CARGO_PKG_VERSION").into(), library.mods.engine().into())
}

/// Goes on with `recording`, under the mods and settings that there are now.
pub fn resume(
    library: &Library,
    recording: Recording,
    journal: Option<Journal>,
    settings: &Settings,
) -> Result<Game> {
    let Recording { header, world, is_torn, .. } = recording;
    let (mods, warnings) = (library.mods.clone(), library.content.warnings.clone());
    let mut game = Game { world, mods, journal, script: header.script, warnings, broken: None };
    if is_torn {
        game.warnings.push(Diagnostic::warning(
            "the save ends in a half-written turn, which was never shown and is dropped",
        ));
    }
    game.take_up(library, settings).map(|()| game)
}

/// Has `game` go on with other mods or settings. If they will not do, nothing changes.
pub fn swap(game: &mut Game, library: &Library, settings: &Settings) -> Result<()> {
    game.swap_mods(library, settings)
}

impl Game {
    fn swap_mods(&mut self, library: &Library, settings: &Settings) -> Result<()> {
        let (world, mods) = (self.world.clone(), library.mods.clone());
        let mut rehearsal =
            Game { world, mods, journal: None, script: None, warnings: Vec::new(), broken: None };
        rehearsal.take_up(library, settings)?;
        let is_lost = |id: &str| {
            self.world.defs.has_mod(id)
                && library.content.defs.has_mod(id)
                && !rehearsal.world.defs.has_mod(id)
        };
        if self.world.defs.mods.iter().any(|info| is_lost(&info.id)) {
            let unusable =
                rehearsal.warnings.iter().map(|warning| Diagnostic::error(warning.message()));
            return Err(crate::diagnostic::Error(unusable.collect()));
        }
        (self.mods, self.warnings) = (library.mods.clone(), library.content.warnings.clone());
        self.take_up(library, settings).inspect_err(|error| self.broken = error.0.first().cloned())
    }

    fn take_up(&mut self, library: &Library, settings: &Settings) -> Result<()> {
        if self.world.is_over() {
            return Ok(());
        }
        let id = self.world.game_id.clone();
        let cannot_go_on = |why: String| {
            Diagnostic::error(format!("this run of `{}` cannot go on: {why}", id))
                .hint("name the game's mod with --mod; `shiver replay` reads the run without it")
        };
        let mut defs =
            Definitions { chosen: self.world.defs.chosen.clone(), ..library.content.defs.clone() };
        defs.chosen.extend(settings.clone());
        defs.games.get(&id).ok_or_else(|| cannot_go_on("no mod defines that game".into()))?;
        let reloaded = rules::reload(&mut self.world, &*self.mods, defs).map_err(bug)?;
        if let Some((_, why)) = reloaded.failed.iter().find(|(failed, _)| **failed == *id.owner()) {
            return Err(cannot_go_on(why.clone()).into());
        }
        let (shiver, engine) = versions(library);
        self.record(Step {
            command: Command::Reload { shiver, engine },
            events: reloaded.played.events,
        })?;
        for info in self.world.defs.mods.iter().filter(|info| info.absent) {
            let why = reloaded.failed.iter().find(|(id, _)| *id == info.id);
            let why =
                why.map_or("is missing".into(), |(_, why)| format!("cannot be used, since {why}"));
            let warning = Diagnostic::warning(format!("the mod `{}` {why}", info.id));
            self.warnings.push(
                warning.hint("its monsters, items and state lie dormant, and come back with it"),
            );
        }
        Ok(())
    }
}
