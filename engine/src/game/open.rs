//! Decides which run is meant, and starts it or continues it from its save.

use super::library::Library;
use super::running::{Game, NewRun};
use crate::content::{Definitions, GameDef, Settings};
use crate::diagnostic::{Diagnostic, Result};
use crate::journal::{Header, Journal, OpenedJournal, Recording, Script};
use crate::profile::{Profile, ProfileSource};
use crate::rules::Opening;
use crate::storage::Storage;
use crate::world::find_renames;
use shiver_sdk::Id;
use std::path::Path;

/// Which run is wanted. If the save exists, whatever else is given must agree with it.
#[derive(Clone, Default)]
pub struct Request<'a> {
    pub game: Option<&'a str>,
    pub seed: Option<u64>,
    /// The seed to use if neither this request nor its scenario gives one.
    pub fallback_seed: u64,
    pub save: Option<&'a Path>,
    pub scenario: Option<&'a dyn Setup>,
    /// Values that replace the recorded ones.
    pub settings: Settings,
    pub profile: ProfileSource,
}

/// What opening a game needs to know of a scenario.
pub trait Setup {
    fn script(&self) -> Script;

    /// How the scenario starts. Only a new run asks, so a save opens even if the scenario's mods
    /// are missing.
    fn start(&self, library: &Library, game: Option<&str>) -> Result<Start>;
}

/// How a scenario starts.
pub enum Start {
    /// As a new run. With no `opening`, that is a whole game. `profile` is laid over the profile that
    /// the run would have.
    New {
        game: Id,
        seed: Option<u64>,
        opening: Option<Box<Opening>>,
        settings: Settings,
        profile: Profile,
    },
    /// At a turn of a recording. With `repeats`, the player does what the recording shows next.
    Recorded { recording: Box<Recording>, settings: Settings, repeats: bool },
}

impl Request<'_> {
    /// Continues the run in the save if there is one, and otherwise starts it.
    pub fn open(&self, library: &Library, storage: &dyn Storage) -> Result<Game> {
        let script = self.scenario.map(Setup::script);
        if let Some(path) = self.save
            && storage.exists(path)
            && let OpenedJournal { journal, recording: Some(recording) } =
                Journal::open(storage, path)?
        {
            self.check_against(&recording, library, path, script.as_ref())?;
            let mut game = Game::resume(library, recording, Some(journal), &self.settings)?;
            game.use_profile(&self.profile);
            return Ok(game);
        }

        let Some(scenario) = self.scenario else {
            let header = self.header(library, library.game(self.game)?, None, Settings::new());
            let run = NewRun {
                header,
                opening: None,
                profile: &self.profile,
                laid_over: Profile::default(),
            };
            return Game::begin(library, run, storage, self.save);
        };
        match scenario.start(library, self.game)? {
            Start::New { game, seed, opening, settings, profile } => {
                let header = Header { script, ..self.header(library, game, seed, settings) };
                let opening = opening.as_deref();
                let run = NewRun { header, opening, profile: &self.profile, laid_over: profile };
                Game::begin(library, run, storage, self.save)
            }
            Start::Recorded { mut recording, settings, repeats } => {
                let commands = if repeats { recording.commands_ahead() } else { Vec::new() };
                let first_turn = recording.world.turn;
                recording.header.script =
                    script.map(|script| Script { first_turn, commands, ..script });
                self.fork(library, storage, *recording, settings)
            }
        }
    }

    /// Fails where [`open`](Self::open) would because of the mods, but writes no save and no profile.
    pub fn rehearse(&self, library: &Library, storage: &dyn Storage) -> Result<()> {
        if let Some(path) = self.save
            && let Ok(recording) = Recording::open(storage, path, None)
        {
            Game::resume(library, recording, None, &self.settings)?;
            return Ok(());
        }
        let profile = match &self.profile {
            ProfileSource::Given(given) => given.clone(),
            ProfileSource::Stored(store) => store.read()?,
        };
        let unsaved = Self { save: None, profile: ProfileSource::Given(profile), ..self.clone() };
        unsaved.open(library, storage)?;
        Ok(())
    }

    /// Plays on from the turn that `recording` is at, into a new save.
    pub fn fork(
        &self,
        library: &Library,
        storage: &dyn Storage,
        recording: Recording,
        mut settings: Settings,
    ) -> Result<Game> {
        self.check_against(&recording, library, Path::new("the scenario's recording"), None)?;
        let mut journal = None;
        if let Some(path) = self.save {
            journal.insert(Journal::create(storage, path)?).fork(&recording)?;
        }
        settings.extend(self.settings.clone());
        let mut game = Game::resume(library, recording, journal, &settings)?;
        game.unlink_profile(library)?;
        Ok(game)
    }

    /// The header of a new run. This request's own seed and settings win over the scenario's.
    fn header(
        &self,
        library: &Library,
        game: Id,
        scenario_seed: Option<u64>,
        scenario_settings: Settings,
    ) -> Header {
        let seed = self.seed.or(scenario_seed).unwrap_or(self.fallback_seed);
        let mut defs = Definitions { chosen: scenario_settings, ..library.content.defs.clone() };
        defs.chosen.extend(self.settings.clone());
        Header { seed, game, script: None, defs }
    }

    /// Fails if this request asks for another run than the one in `recording`.
    fn check_against(
        &self,
        recording: &Recording,
        library: &Library,
        path: &Path,
        script: Option<&Script>,
    ) -> Result<(), Diagnostic> {
        let header = &recording.header;
        let game_id = &recording.world.game_id;
        let conflict = |held: &str, asked: &str| {
            Err(Diagnostic::error(format!("{} holds {held}, not {asked}", path.display()))
                .hint("leave that out to go on with this run; for a new one, use `play --new` or another --save"))
        };
        if let Some(game) = self.game
            && !is_game_of(recording, game, library)
        {
            return conflict(&format!("a run of `{game_id}`"), &format!("`{game}`"));
        }
        if let Some(seed) = self.seed
            && seed != header.seed
        {
            return conflict(&format!("a run with seed {}", header.seed), &seed.to_string());
        }
        match (&header.script, script) {
            (None, Some(_)) => conflict(&format!("a whole run of `{game_id}`"), "a scenario"),
            (Some(saved), Some(asked)) if saved.fingerprint != asked.fingerprint => {
                conflict("another scenario", "this one")
            }
            _ => Ok(()),
        }
    }
}

/// Whether `name` means the game of `recording`, by an id that it has had or now has in `library`.
fn is_game_of(recording: &Recording, name: &str, library: &Library) -> bool {
    let world = &recording.world;
    let renames = find_renames(&world.defs, &library.content.defs);
    let present_id = renames.of::<GameDef>(&world.game_id);
    let ids = [&recording.header.game, &world.game_id, &present_id];
    ids.iter().any(|id| name == &***id || name == id.name())
        || library.game(Some(name)).is_ok_and(|id| id == present_id)
}
