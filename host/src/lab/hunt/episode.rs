//! One run of a hunt, which remembers its commands and what went wrong in it.

use super::calls::WatchedMods;
use super::case::Case;
use super::case_text::case_text;
use super::symptom::{Bug, Symptom};
use super::watcher::Watcher;
use crate::content::{Definitions, Settings, source_from_text};
use crate::diagnostic::Result;
use crate::disk::Disk;
use crate::game::{Game, Library, Played, Request, Setup};
use crate::lab::scenario::{Scenario, WrittenCommand};
use crate::profile::{Profile, ProfileSource};
use crate::world::World;
use shiver_sdk::Id;
use std::path::Path;
use std::rc::Rc;

/// How an episode starts.
#[derive(Clone)]
pub enum Origin {
    /// On a map. The case's commands are not played unless they are given again.
    Map(Box<Case>),
    Game {
        game: Id,
        seed: u64,
    },
    /// As the scenario that the hunt was given does. One that starts from a recording has no seed.
    Scenario {
        seed: Option<u64>,
    },
}

/// What one thread starts its episodes with.
pub struct Starter<'a> {
    pub library: Library,
    pub mods: Rc<WatchedMods>,
    pub scenario: Option<&'a Scenario>,
    /// The game that the scenario is played in, if it names none itself.
    game: Option<&'a str>,
    pub settings: &'a Settings,
    pub profile: &'a Profile,
}

impl<'a> Starter<'a> {
    pub fn new(
        mut library: Library,
        scenario: Option<&'a Scenario>,
        game: Option<&'a str>,
        settings: &'a Settings,
        profile: &'a Profile,
    ) -> Self {
        let mods = Rc::new(WatchedMods::new(library.mods.clone()));
        library.mods = mods.clone();
        Self { library, mods, scenario, game, settings, profile }
    }

    pub fn defs(&self) -> &Definitions {
        &self.library.content.defs
    }

    /// Starts an episode, which is recorded if there is a `save`.
    pub fn start(&self, origin: &Origin, save: Option<&Path>) -> Result<Episode> {
        let profile = ProfileSource::Given(self.profile.clone());
        let mut request =
            Request { save, settings: self.settings.clone(), profile, ..Request::default() };
        let written;
        match origin {
            Origin::Map(case) => {
                // A case is read from its text, so that the file which is written plays the same.
                written = parse_scenario(&case_text(case, self.defs()), Path::new("."))?;
                request.scenario = Some(&written);
            }
            Origin::Game { game, seed } => {
                request.game = Some(game);
                request.seed = Some(*seed);
            }
            Origin::Scenario { seed } => {
                request.scenario = self.scenario.map(|scenario| scenario as &dyn Setup);
                request.game = self.game;
                request.seed = *seed;
            }
        }
        let game = request.open(&self.library, &Disk)?;

        let mut episode = Episode {
            watcher: Watcher::new(game.world()),
            game,
            mods: self.mods.clone(),
            commands: Vec::new(),
            sightings: Vec::new(),
        };
        episode.look_for_symptoms();
        Ok(episode)
    }
}

pub fn parse_scenario(text: &str, folder: &Path) -> Result<Scenario> {
    Scenario::parse(&source_from_text("a scenario that the hunt made", text), folder)
}

pub struct Episode {
    pub game: Game,
    pub watcher: Watcher,
    mods: Rc<WatchedMods>,
    /// The commands that have been played.
    pub commands: Vec<WrittenCommand>,
    /// The first sign of each bug, in order.
    pub sightings: Vec<Sighting>,
}

#[derive(Clone)]
pub struct Sighting {
    pub symptom: Symptom,
    /// How many commands had been played, and how many turns.
    pub commands: usize,
    pub turn: u32,
}

impl Episode {
    pub fn world(&self) -> &World {
        self.game.world()
    }

    /// Plays `written`, unless the run is over or it names something that is not there.
    pub fn play(&mut self, written: &WrittenCommand) -> Result<Option<Played>> {
        if self.world().is_over() {
            return Ok(None);
        }
        let Ok(command) = written.resolve(&self.game) else { return Ok(None) };
        let played = self.game.execute(command)?;
        self.commands.push(written.clone());
        self.look_for_symptoms();
        Ok(Some(played))
    }

    pub fn sighting_of(&self, bug: &Bug) -> Option<&Sighting> {
        self.sightings.iter().find(|sighting| sighting.symptom.bug == *bug)
    }

    fn look_for_symptoms(&mut self) {
        for symptom in self.watcher.observe(self.game.world(), &self.mods) {
            if self.sighting_of(&symptom.bug).is_none() {
                let turn = self.world().turn;
                self.sightings.push(Sighting { symptom, commands: self.commands.len(), turn });
            }
        }
    }
}

/// All that is needed to see a symptom again.
pub struct Trail {
    pub origin: Origin,
    /// The commands up to the one that showed it.
    pub commands: Vec<WrittenCommand>,
    pub sighting: Sighting,
}

impl Trail {
    pub fn new(origin: &Origin, episode: &Episode, sighting: &Sighting) -> Self {
        let commands = episode.commands[..sighting.commands].to_vec();
        Self { origin: origin.clone(), commands, sighting: sighting.clone() }
    }
}
