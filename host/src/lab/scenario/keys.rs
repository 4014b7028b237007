//! The keys of a scenario's file, and which of them can go together.

use crate::content::{
    DataReader, Drawing, ItemDef, KnownIds, Legend, Num, PartialRead, Ref, Scalar, StatusDef,
    TomlNode, keys_of,
};
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::lab::seeds::SeedRange;
use schemars::JsonSchema;
use serde::Deserialize;
use shiver_sdk::{Id, Text};
use std::collections::BTreeMap;
use std::path::PathBuf;

/// The top-level keys that can be read before any mod is loaded.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct ScenarioKeys {
    /// This is the seed of the run. Write it as a string if it is 2^63 or more, which TOML cannot
    /// hold as a number.
    #[schemars(with = "Scalar")]
    pub seed: Option<ScenarioSeed>,
    /// The scenario is played for this many turns. The flag `--turns` overrides it.
    pub turns: Option<Num<0, 2_000_000_000>>,
    /// The player types these characters. The flag `--keys` overrides them.
    pub keys: String,
    /// The player does these things in order, in place of typing `keys`. Each is a line such as
    /// `"move east"`, `"wait 5 times"` or `"throw ITEM at 3,4"`.
    #[schemars(with = "Vec<String>")]
    pub commands: Vec<Text>,
    /// These ids of options answer the encounters that open, in order. An option that asks a
    /// question is followed by its answer, as in `"bet=5"`.
    #[schemars(with = "Vec<String>")]
    pub choices: Vec<Text>,
    /// This is the depth of the `map`, or the floor of an endless `level`.
    pub depth: Option<Num<0, 10_000>>,
    /// If this is true, the `map` is dark except where something shines.
    pub dark: bool,
    /// This table sets flags by their full ids, as in `"ferry:paid" = 1`.
    #[schemars(with = "BTreeMap<String, i32>")]
    pub flags: BTreeMap<Id, i32>,
    /// This game supplies the rules and the player. The default is the `scenario_game` that the
    /// mods name, or a game that has the `level`. With no `map`, `level` or `from`, the scenario is a
    /// whole run of this game.
    pub game: Option<String>,
    /// These are the folders of the mods to load, relative to the scenario's file.
    pub mods: Vec<PathBuf>,
    /// This draws the level, with one character for each cell and `@` for the player.
    pub map: Option<Drawing>,
    /// The scenario starts from the world in this recording, in place of a map. The path is
    /// relative to the scenario's file.
    pub from: Option<PathBuf>,
    /// If this is true, the player does what the recording in `from` shows.
    pub repeat: bool,
    /// This gives a range such as `"0..100"`, which leaves out 100, in place of `seed`. Each seed
    /// is played until one fails.
    #[schemars(with = "String")]
    pub seeds: Option<SeedRange>,
    /// The scenario starts after this turn of the recording in `from`. The default is its last
    /// turn.
    pub turn: Option<Num<0, 2_000_000_000>>,
}

/// The other top-level keys. They name the mods' definitions, so each is read by itself once those
/// are loaded. This struct is only their list, for the check of unknown keys and for the schema.
#[derive(Deserialize, JsonSchema)]
#[expect(dead_code, reason = "it is a list of keys, and is never read")]
pub struct KeysThatNeedMods {
    /// This encounter opens at once.
    encounter: String,
    /// This says what the characters of `map` stand for, besides those that the game defines.
    legend: Legend,
    /// The scenario starts on this level, which is made from the seed, in place of a map.
    level: String,
    /// This is the profile that the run starts from. It is the path of a profile's file, relative to
    /// the scenario's, or a table of pieces by their full names, as in `"shrine:wins" = 2`.
    #[schemars(with = "PathOrTable")]
    profile: serde::de::IgnoredAny,
    /// This sets the player's stats, items and statuses at the start.
    player: PlayerKeys,
    /// This gives values to the mods' settings, by their ids.
    settings: BTreeMap<String, Scalar>,
    /// Each of these tables says something that must be true, and when.
    #[schemars(with = "Vec<serde_json::Value>")]
    expect: Vec<serde::de::IgnoredAny>,
}

#[derive(JsonSchema)]
#[schemars(untagged, inline)]
#[expect(dead_code, reason = "it is only for the schema")]
enum PathOrTable {
    Path(String),
    Table(BTreeMap<String, serde_json::Value>),
}

/// The keys that describe the starting world, which a recording already does.
const KEYS_NOT_FOR_RECORDINGS: [&str; 10] =
    ["map", "legend", "player", "depth", "flags", "encounter", "seeds", "dark", "level", "profile"];
/// The keys that describe a map, which a level's definition already does.
const KEYS_NOT_FOR_LEVELS: [&str; 3] = ["map", "legend", "dark"];
/// The keys that change how a run begins, which a whole game settles by itself.
const KEYS_NOT_FOR_WHOLE_GAMES: [&str; 6] =
    ["legend", "dark", "depth", "player", "flags", "encounter"];

/// The keys of `[player]` that are not stats. Any other key sets the stat of that name.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct PlayerKeys {
    /// The player starts with these items.
    pub items: Vec<Ref<ItemDef>>,
    /// The player starts with these items equipped.
    pub equipped: Vec<Ref<ItemDef>>,
    /// The player starts with these statuses.
    pub statuses: Vec<Ref<StatusDef>>,
}

/// A seed, written as a number or as a string of digits.
#[derive(Clone, Copy)]
pub struct ScenarioSeed(pub u64);

impl<'de> Deserialize<'de> for ScenarioSeed {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged)]
        enum NumberOrDigits {
            Number(u64),
            Digits(String),
        }

        let seed = match NumberOrDigits::deserialize(deserializer) {
            Ok(NumberOrDigits::Number(seed)) => Some(seed),
            Ok(NumberOrDigits::Digits(digits)) => digits.parse().ok(),
            Err(_) => None,
        };
        seed.map(Self).ok_or_else(|| {
            serde::de::Error::custom(format!("a seed is a whole number from 0 to {}", u64::MAX))
        })
    }
}

impl ScenarioKeys {
    /// Reads the keys from `root`, which is the whole file.
    pub fn read(root: &TomlNode) -> Result<Self> {
        let no_names = KnownIds::new([]);
        let reader = DataReader::new(&no_names);
        let PartialRead { value: keys, unknown } = reader.read_known_keys::<Self>(root);
        let later_keys = keys_of::<KeysThatNeedMods>();
        for (key, _) in &unknown.entries {
            if !later_keys.contains(&key.text()) {
                let known = unknown.fields.iter().chain(later_keys).copied();
                reader.report_unknown_key(key, known);
            }
        }
        Error::check(reader.finish().problems)?;

        check_keys_go_together(root)?;
        Ok(keys.unwrap_or_default())
    }
}

fn check_keys_go_together(root: &TomlNode) -> Result<(), Diagnostic> {
    let has = |key: &str| root.get(key).is_some();
    let refuse = |key: &str, message: &str, hint: &str| {
        Err(Diagnostic::error(message).at(root.location_of(key)).hint(hint))
    };

    if has("from") {
        if let Some(key) = KEYS_NOT_FOR_RECORDINGS.into_iter().find(|key| has(key)) {
            let message = format!("`{key}` cannot go with `from`");
            return refuse(key, &message, "the recording says what the world is like");
        }
    } else if has("level") {
        if let Some(key) = KEYS_NOT_FOR_LEVELS.into_iter().find(|key| has(key)) {
            let message = format!("`{key}` cannot go with `level`");
            return refuse(key, &message, "the level's definition says what it is like");
        }
    } else if !has("map") {
        let hint = "add `map = \"\"\"…\"\"\"` or `level = \"…\"` above the first [table]";
        if !has("game") {
            return refuse(
                "map",
                "a scenario needs a `map`, a `level`, a `game` or a `from`",
                hint,
            );
        }
        if let Some(key) = KEYS_NOT_FOR_WHOLE_GAMES.into_iter().find(|key| has(key)) {
            return refuse(key, &format!("`{key}` needs a `map` or a `level`"), hint);
        }
    }

    if has("repeat") && !has("from") {
        return refuse("repeat", "`repeat` goes with `from`", "give it `keys`");
    }
    if has("seed") && has("seeds") {
        return refuse("seeds", "`seeds` cannot go with `seed`", "keep one");
    }
    if has("repeat") && has("keys") {
        return refuse("keys", "`keys` cannot go with `repeat`", "keep one");
    }
    if has("commands")
        && let Some(key) = ["keys", "choices", "repeat"].into_iter().find(|key| has(key))
    {
        return refuse(key, &format!("`{key}` cannot go with `commands`"), "keep one");
    }
    if has("turn") && !has("from") {
        return refuse("turn", "`turn` goes with `from`", "did you mean `turns`?");
    }
    Ok(())
}
