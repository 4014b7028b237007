//! A small world to run, play or test, from a file.

use super::{Expectation, Seeds};
use crate::content::{
    BuiltinStat, Definitions, Drawing, EncounterDef, ItemDef, Legend, Names, Node, Num, Reading,
    Ref, Settings, Stats, StatusDef, check_stats, hex, settings_in,
};
use crate::diagnostic::{Diagnostic, Error, Result, Source};
use crate::disk::{Disk, names_for_user_files, read_source};
use crate::game::{Library, Setup, Start};
use crate::journal::{Recording, Script};
use crate::rules::Opening;
use crate::world::EncounterTrigger;
use serde::Deserialize;
use sha2::{Digest, Sha256};
use shiver_sdk::Id;
use shiver_sdk::wire::Bytes;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub struct Scenario {
    head: Head,
    root: Node,
    folder: PathBuf,
}

/// The keys that can be read before any mod is loaded.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Head {
    seed: Option<Seed>,
    turns: Option<Num<0, 2_000_000_000>>,
    keys: String,
    choices: Vec<Id>,
    depth: Num<0, 10_000>,
    flags: BTreeMap<Id, i32>,
    game: Option<String>,
    mods: Vec<PathBuf>,
    map: Option<Drawing>,
    from: Option<PathBuf>,
    repeat: bool,
    seeds: Option<Seeds>,
    turn: Option<Num<0, 2_000_000_000>>,
}

const OTHER_KEYS: [&str; 5] = ["encounter", "legend", "player", "settings", "expect"];

struct Seed(u64);

impl<'de> Deserialize<'de> for Seed {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged)]
        enum Written {
            Number(u64),
            Digits(String),
        }

        let seed = Written::deserialize(deserializer).ok().and_then(|written| match written {
            Written::Number(seed) => Some(seed),
            Written::Digits(digits) => digits.parse().ok(),
        });
        seed.map(Self).ok_or_else(|| {
            serde::de::Error::custom(format!("a seed is a whole number from 0 to {}", u64::MAX))
        })
    }
}

/// The keys of `[player]` that are not stats.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Outfit {
    items: Vec<Ref<ItemDef>>,
    equipped: Vec<Ref<ItemDef>>,
    statuses: Vec<Ref<StatusDef>>,
}

impl Scenario {
    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(&read_source(path)?, path.parent().unwrap_or(path))
    }

    /// The scenario in `source`, whose paths are relative to `folder`.
    pub fn parse(source: &Arc<Source>, folder: &Path) -> Result<Self> {
        let (root, names) = (Node::parse(source)?, Names::new([]));
        let reading = Reading::new(&names);
        let (head, leftovers) = reading.read_some::<Head>(&root);
        for (key, _) in
            leftovers.entries.iter().filter(|(key, _)| !OTHER_KEYS.contains(&key.text()))
        {
            reading.unknown_field(key, leftovers.fields.iter().copied().chain(OTHER_KEYS));
        }
        Error::check(reading.finish().0)?;
        let misfit = |key: &str, message: &str, hint: &str| {
            Err(Diagnostic::error(message).at(root.place_of(key)).hint(hint).into())
        };
        let has = |key: &&str| root.get(key).is_some();
        match (
            has(&"from"),
            ["map", "legend", "player", "depth", "flags", "encounter", "seeds"]
                .into_iter()
                .find(has),
        ) {
            (true, Some(key)) => misfit(
                key,
                &format!("`{key}` cannot go with `from`"),
                "the recording says what the world is like",
            ),
            (false, _) if !has(&"map") => misfit(
                "map",
                "a scenario needs a `map` or a `from`",
                "add `map = \"\"\"…\"\"\"` above the first [table]",
            ),
            (false, _) if has(&"repeat") => {
                misfit("repeat", "`repeat` goes with `from`", "give it `keys`")
            }
            _ if has(&"seed") && has(&"seeds") => {
                misfit("seeds", "`seeds` cannot go with `seed`", "keep one")
            }
            _ if has(&"repeat") && has(&"keys") => {
                misfit("keys", "`keys` cannot go with `repeat`", "keep one")
            }
            (false, _) if has(&"turn") => {
                misfit("turn", "`turn` goes with `from`", "did you mean `turns`?")
            }
            _ => Ok(Self { head: head.unwrap_or_default(), root, folder: folder.into() }),
        }
    }

    /// The folders of the mods that it asks for.
    pub fn mods(&self) -> impl Iterator<Item = PathBuf> {
        self.head.mods.iter().map(|path| self.folder.join(path))
    }

    /// The recording that it starts from, if it does.
    pub fn from(&self) -> Option<PathBuf> {
        self.head.from.as_ref().map(|path| self.folder.join(path))
    }

    /// Whether it has an expectation about faults.
    pub fn counts_faults(&self) -> bool {
        self.root
            .get("expect")
            .is_some_and(|list| list.items().iter().any(|it| it.get("faults").is_some()))
    }

    /// The seeds that it is to hold on, if it names a range.
    pub fn seeds(&self) -> Option<&Seeds> {
        self.head.seeds.as_ref()
    }

    /// Its `[[expect]]` tables, with their names resolved among `defs`.
    pub fn expectations(&self, defs: &Definitions) -> Result<Vec<Expectation>> {
        let names = names_for_user_files(&defs);
        let reading = Reading::new(&names);
        let found = self.root.get("expect").map(|list| Expectation::read_all(list, &reading));
        Error::check(reading.finish().0).map(|()| found.unwrap_or_default())
    }

    fn game(&self, library: &Library, flag: Option<&str>) -> Result<Id, Diagnostic> {
        let named = self.head.game.as_deref().map(|name| library.game(Some(name)));
        let named = named.transpose().map_err(|problem| problem.at(self.root.place_of("game")))?;
        match (named, flag.map(|name| library.game(Some(name))).transpose()?) {
            (Some(named), Some(asked)) if named != asked => {
                Err(Diagnostic::error(format!("the scenario is for `{named}`, not `{asked}`"))
                    .at(self.root.place_of("game"))
                    .hint("leave out --game"))
            }
            (named, asked) => named.or(asked).map_or_else(|| library.scenario_game(None), Ok),
        }
    }

    fn opening(
        &self,
        map: &Drawing,
        game: &Id,
        defs: &Definitions,
        reading: &Reading,
    ) -> Option<Opening> {
        let (game, place) = (defs.games.get(game)?, self.root.place_of("map"));
        let legend: Legend =
            self.root.get("legend").map_or(Some(Legend::new()), |legend| reading.read(legend))?;
        let layout = reading.ok(map
            .layout([&legend, &game.legend], &game.ground)
            .map_err(|flaw| map.locate(flaw, place)))?;
        reading.ok(layout.start.ok_or_else(|| {
            Diagnostic::error("the map has no player").at(place).hint("draw an `@`")
        }))?;
        let encounter =
            self.root.get("encounter").and_then(|node| reading.read::<Ref<EncounterDef>>(node));
        if let Some(bare) = self.head.flags.keys().find(|flag| flag.owner().is_empty()) {
            let problem = Diagnostic::error(format!("`{bare}` needs its mod's name"));
            reading.report(
                problem.at(self.root.place_of("flags")).hint(format!("write it as \"mod:{bare}\"")),
            );
        }
        let opening = Opening {
            layout,
            depth: self.head.depth.0,
            flags: self.head.flags.clone().into_iter().collect(),
            encounter: encounter
                .map(|it| EncounterTrigger { encounter: it.0, ..EncounterTrigger::default() }),
            ..Opening::default()
        };
        let Some(player) = self.root.get("player") else { return Some(opening) };

        let (outfit, leftovers) = reading.read_some::<Outfit>(player);
        let mut stats = Stats::new();
        for (key, value) in &leftovers.entries {
            if reading.names.candidates("stat", "", key.text()).is_empty() {
                let built_in = BuiltinStat::ALL.iter().map(|stat| stat.name());
                reading.unknown_field(
                    key,
                    built_in
                        .chain(defs.stats.iter().map(|(id, _)| id.name()))
                        .chain(leftovers.fields.iter().copied()),
                );
            } else {
                stats.extend(reading.read(key).zip(reading.read(value)));
            }
        }
        reading.ok(check_stats(&stats, player, defs))?;
        let (Outfit { items, equipped, statuses }, ids) =
            (outfit?, |items: Vec<Ref<ItemDef>>| items.into_iter().map(|it| it.0).collect());
        Some(Opening {
            stats: stats.into_iter().map(|(stat, value)| (stat.0, value.0)).collect(),
            items: ids(items),
            equipped: ids(equipped),
            statuses: statuses.into_iter().map(|status| status.0).collect(),
            ..opening
        })
    }

    fn recording(&self, from: &Path) -> Result<Recording, Diagnostic> {
        let recording = Recording::open(
            &Disk,
            &self.folder.join(from),
            self.head.turn.map(|turn| turn.0 as u32),
        );
        let recording = recording.map_err(|problem| problem.at(self.root.place_of("from")))?;
        let (seed, game) = (recording.header.seed, &recording.header.game);
        let differs = |key, what: String| {
            Err(Diagnostic::error(what).at(self.root.place_of(key)).hint("leave this out"))
        };
        match (&self.head.seed, &self.head.game) {
            (Some(Seed(own)), _) if *own != seed => {
                differs("seed", format!("the recording's seed is {seed}"))
            }
            (_, Some(own)) if *own != **game && own != game.name() => {
                differs("game", format!("the recording is of `{game}`"))
            }
            _ => Ok(recording),
        }
    }
}

impl Setup for Scenario {
    fn script(&self) -> Script {
        let tables = ["legend", "player", "depth", "flags", "encounter"]
            .map(|key| self.root.get(key).map(Node::canonical));
        let (map, turn) =
            (self.head.map.as_ref().map(Drawing::rows), self.head.turn.map(|turn| turn.0));
        let from = self.head.from.as_ref().and_then(|path| path.file_name()?.to_str());
        let world = serde_json::json!([
            map,
            tables,
            self.head.game,
            self.head.seed.as_ref().map(|seed| seed.0),
            from,
            turn
        ]);
        Script {
            fingerprint: hex(&Sha256::digest(world.to_string())).into(),
            keys: Bytes(self.head.keys.clone().into()),
            turns: self.head.turns.map(|turns| turns.0 as u32),
            first_turn: 0,
            choices: self.head.choices.clone(),
            commands: Vec::new(),
        }
    }

    fn start(&self, library: &Library, game: Option<&str>) -> Result<Start> {
        let (defs, names) = (&library.content.defs, names_for_user_files(&library.content.defs));
        let reading = Reading::new(&names);
        let settings = self
            .root
            .get("settings")
            .map_or(Settings::new(), |table| settings_in(table, defs, &reading));
        let start = match (&self.head.map, &self.head.from) {
            (Some(map), _) => {
                let (game, seed) =
                    (self.game(library, game)?, self.head.seed.as_ref().map(|seed| seed.0));
                // Checked now, so that a mistake in one leaves no save behind.
                self.root.get("expect").map(|list| Expectation::read_all(list, &reading));
                self.opening(map, &game, defs, &reading).map(|opening| Start::Map {
                    game,
                    seed,
                    opening: opening.into(),
                    settings,
                })
            }
            (None, from) => {
                let recording = self.recording(from.as_deref().unwrap_or(Path::new("")))?.into();
                Some(Start::Recorded { recording, settings, repeats: self.head.repeat })
            }
        };
        let (problems, parts) = reading.finish();
        let start = start.filter(|_| problems.is_empty()).ok_or(Error { problems })?;
        library.check_parts(&parts).map(|()| start)
    }
}
