//! A scenario that has been read from its file, and how a game starts from it.

use super::commands::CommandLine;
use super::keys::ScenarioKeys;
use super::opening::read_opening;
use super::profile::read_given_profile;
use crate::content::{
    DataReader, Definitions, Drawing, ReadReport, Settings, TomlNode, hex, settings_in,
};
use crate::diagnostic::{Diagnostic, Error, Result, Source};
use crate::disk::{Disk, names_for_users, read_source};
use crate::game::{Library, Setup, Start};
use crate::journal::{Recording, Script};
use crate::lab::expect::{Expectation, can_fail};
use crate::lab::seeds::SeedRange;
use crate::profile::Profile;
use sha2::{Digest, Sha256};
use shiver_sdk::Id;
use shiver_sdk::wire::Bytes;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub struct Scenario {
    top_level: ScenarioKeys,
    /// The whole file, from which the other keys are read once the mods are loaded.
    root: TomlNode,
    /// The folder that its paths are relative to.
    folder: PathBuf,
}

impl Scenario {
    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(&read_source(path)?, path.parent().unwrap_or(path))
    }

    /// The scenario in `source`, whose paths are relative to `folder`.
    pub fn parse(source: &Arc<Source>, folder: &Path) -> Result<Self> {
        let root = TomlNode::parse(source)?;
        let top_level = ScenarioKeys::read(&root)?;
        Ok(Self { top_level, root, folder: folder.into() })
    }

    /// The folders of the mods that it asks for.
    pub fn mods(&self) -> Vec<PathBuf> {
        self.top_level.mods.iter().map(|path| self.folder.join(path)).collect()
    }

    /// The recording that it starts from, if it has one.
    pub fn recording_path(&self) -> Option<PathBuf> {
        self.top_level.from.as_ref().map(|path| self.folder.join(path))
    }

    /// Whether it has an expectation about the number of faults.
    pub fn counts_faults(&self) -> bool {
        let Some(list) = self.root.get("expect") else { return false };
        list.items().iter().any(|table| table.get("faults").is_some())
    }

    /// Whether it has an expectation that some run of it could judge and find to be false.
    pub fn can_fail(&self) -> bool {
        let Some(list) = self.root.get("expect") else { return false };
        list.items().iter().any(|table| can_fail(table, &self.turns_in_reach()))
    }

    /// The turns after which a run of it can be judged, as far as its file tells.
    fn turns_in_reach(&self) -> RangeInclusive<u32> {
        let keys = &self.top_level;
        if keys.from.is_some() && keys.turn.is_none() {
            return 0..=u32::MAX;
        }
        let first = keys.turn.map_or(0, |turn| turn.0 as u32);
        first..=keys.turns.map_or(u32::MAX, |turns| first + turns.0 as u32)
    }

    /// The seeds on which its expectations must hold, if it names a range.
    pub fn seeds(&self) -> Option<&SeedRange> {
        self.top_level.seeds.as_ref()
    }

    /// Its `[[expect]]` tables, with their names resolved among `defs`.
    pub fn expectations(&self, defs: &Definitions) -> Result<Vec<Expectation>> {
        let names = names_for_users(defs);
        let reader = DataReader::new(&names);
        let expectations = self.read_expectations(&reader);

        Error::check(reader.finish().problems)?;
        Ok(expectations)
    }

    fn read_expectations(&self, reader: &DataReader) -> Vec<Expectation> {
        match self.root.get("expect") {
            Some(list) => Expectation::read_all(list, reader),
            None => Vec::new(),
        }
    }

    fn seed(&self) -> Option<u64> {
        self.top_level.seed.map(|seed| seed.0)
    }

    /// The game to play. The file and `--game` can each name one, but they must agree.
    fn choose_game(&self, library: &Library, flag: Option<&str>) -> Result<Id, Diagnostic> {
        let Some(name) = &self.top_level.game else {
            let of_level = self.game_of_level(&library.content.defs).filter(|_| flag.is_none());
            return of_level.map_or_else(|| library.scenario_game(flag), Ok);
        };
        let location = self.root.location_of("game");
        let game = library.game(Some(name)).map_err(|problem| problem.at(location))?;

        if flag.is_some() {
            let asked = library.game(flag)?;
            if asked != game {
                let message = format!("the scenario is for `{game}`, not `{asked}`");
                return Err(Diagnostic::error(message).at(location).hint("leave out --game"));
            }
        }
        Ok(game)
    }

    /// The first game that has its `level`, or else the first that the level's mod defines.
    fn game_of_level(&self, defs: &Definitions) -> Option<Id> {
        let level =
            names_for_users(defs).resolve("level", "", self.root.get("level")?.text()).ok()?;
        let listing =
            defs.games.iter().find(|(_, game)| game.levels.iter().any(|listed| listed.0 == level));
        let (game, _) =
            listing.or_else(|| defs.games.iter().find(|(id, _)| id.owner() == level.owner()))?;
        Some(game.clone())
    }

    /// How it starts if it has no recording. Its mistakes are reported to `reader`.
    fn start_new_run(
        &self,
        game: Id,
        settings: Settings,
        defs: &Definitions,
        reader: &DataReader,
    ) -> Option<Start> {
        // The expectations are checked now, so that a mistake in one leaves no save behind.
        self.read_expectations(reader);
        let profile = self.read_profile(defs, reader);
        let mut opening = None;
        if self.top_level.map.is_some() || self.root.get("level").is_some() {
            opening =
                Some(Box::new(read_opening(&self.root, &self.top_level, &game, defs, reader)?));
        }
        Some(Start::New { game, seed: self.seed(), opening, settings, profile: profile? })
    }

    /// The profile that it gives, which is empty if it gives none.
    pub fn profile(&self, defs: &Definitions) -> Result<Profile> {
        let names = names_for_users(defs);
        let reader = DataReader::new(&names);
        let profile = self.read_profile(defs, &reader);

        Error::check(reader.finish().problems)?;
        Ok(profile.unwrap_or_default())
    }

    fn read_profile(&self, defs: &Definitions, reader: &DataReader) -> Option<Profile> {
        match self.root.get("profile") {
            Some(node) => read_given_profile(node, &self.folder, defs, reader),
            None => Some(Profile::default()),
        }
    }

    /// Opens the recording that it starts from. Its own `seed` and `game` must agree with that.
    fn open_recording(&self) -> Result<Recording, Diagnostic> {
        let path = self.recording_path().unwrap_or_default();
        let turn = self.top_level.turn.map(|turn| turn.0 as u32);
        let recording = Recording::open(&Disk, &path, turn)
            .map_err(|problem| problem.at(self.root.location_of("from")))?;

        let conflict = |key: &str, message: String| {
            Diagnostic::error(message).at(self.root.location_of(key)).hint("leave this out")
        };
        let header = &recording.header;
        if self.seed().is_some_and(|seed| seed != header.seed) {
            return Err(conflict("seed", format!("the recording's seed is {}", header.seed)));
        }
        if let Some(name) = &self.top_level.game
            && *name != *header.game
            && name != header.game.name()
        {
            return Err(conflict("game", format!("the recording is of `{}`", header.game)));
        }
        Ok(recording)
    }

    /// A hash of all that decides the starting world. Saves hold it, so its recipe must not change.
    fn fingerprint(&self) -> Id {
        let map = self.top_level.map.as_ref().map(Drawing::rows);
        let tables = ["legend", "player", "depth", "flags", "encounter"]
            .map(|key| self.root.get(key).map(TomlNode::canonical));
        let from = self.top_level.from.as_ref().and_then(|path| path.file_name()?.to_str());
        let turn = self.top_level.turn.map(|turn| turn.0);

        let mut world =
            serde_json::json!([map, tables, self.top_level.game, self.seed(), from, turn]);
        // A scenario that has none of these keys keeps the hash that it had before they existed.
        let later =
            ["dark", "level", "profile"].map(|key| self.root.get(key).map(TomlNode::canonical));
        if later.iter().any(Option::is_some) {
            world = serde_json::json!([world, later]);
        }
        hex(&Sha256::digest(world.to_string())).into()
    }
}

impl Setup for Scenario {
    fn script(&self) -> Script {
        Script {
            fingerprint: self.fingerprint(),
            keys: Bytes(self.top_level.keys.clone().into()),
            turns: self.top_level.turns.map(|turns| turns.0 as u32),
            first_turn: 0,
            choices: self.top_level.choices.clone(),
            commands: Vec::new(),
            written_commands: self.top_level.commands.clone(),
        }
    }

    fn start(&self, library: &Library, game: Option<&str>) -> Result<Start> {
        let defs = &library.content.defs;
        let names = names_for_users(defs);
        let reader = DataReader::new(&names);
        let settings = match self.root.get("settings") {
            Some(table) => settings_in(table, defs, &reader),
            None => Settings::new(),
        };

        for line in self.root.get("commands").map(TomlNode::items).unwrap_or_default() {
            let parsed = CommandLine::parse(line.text(), &names);
            reader.ok_or_report(parsed.map_err(|problem| problem.at(&line.location)));
        }

        let start = if self.top_level.from.is_none() {
            self.start_new_run(self.choose_game(library, game)?, settings, defs, &reader)
        } else {
            let recording = Box::new(self.open_recording()?);
            Some(Start::Recorded { recording, settings, repeats: self.top_level.repeat })
        };

        let ReadReport { problems, parts } = reader.finish();
        match start {
            Some(start) if problems.is_empty() => {
                library.check_parts(&parts)?;
                Ok(start)
            }
            _ => Err(Error { problems }),
        }
    }
}
