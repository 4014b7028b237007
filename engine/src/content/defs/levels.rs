//! Levels, and the vaults and spawn tables that fill them.

use super::drawing::{Drawing, DrawingError, Legend};
use super::items::ItemDef;
use super::monsters::MonsterDef;
use super::tiles::TileDef;
use crate::content::limits::MAP_SIDE;
use crate::content::values::{Color, Generator, Num, NumberRange, Ref};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use shiver_sdk::abi::Layout;
use shiver_sdk::{Id, Text};

pub type Percent = Num<0, 100>;

/// A level is either drawn as a `map` or made by a `generator`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct LevelDef {
    /// This number is matched against the `depth` of each entry in a spawn table.
    pub depth: Num<0, 10_000>,
    /// This text is shown on the player's first visit.
    #[schemars(with = "String")]
    pub arrival: Text,
    /// This is the colour of the light around the player.
    pub light: Option<Color>,
    /// The light, and the cells that the player remembers, fade to this colour.
    pub shade: Option<Color>,
    /// If this is `true`, an actor sees only what is lit, what is beside it, and what is within its
    /// `darkvision`.
    pub dark: bool,
    /// The stairs up lead to this level, in place of the one before it in the game's `levels`.
    pub above: Option<Ref<LevelDef>>,
    /// The stairs down lead to this level, in place of the next in the game's `levels`.
    pub below: Option<Ref<LevelDef>>,
    /// If this is `true`, the stairs down lead to another floor that is made from this same
    /// definition, one deeper, and so on without end.
    pub endless: bool,
    /// This draws the level, with one character for each cell. The player starts at `@`.
    pub map: Option<Drawing>,
    /// This says what each character of the map stands for, in addition to the game's legend.
    pub legend: Legend,
    /// This generator makes the level, in place of a map.
    pub generator: Option<Ref<Generator>>,
    /// A generated level is this many cells wide.
    pub width: Option<Num<1, MAP_SIDE>>,
    /// A generated level is this many cells high.
    pub height: Option<Num<1, MAP_SIDE>>,
    /// The generator starts from a level in which every cell is this tile.
    pub fill: Option<Ref<TileDef>>,
    /// These generators then add to the level, in order. A decorator that fails is skipped.
    pub decorators: Vec<Ref<Generator>>,
    /// This lists the vaults that may be placed in the level.
    pub vaults: Vec<VaultChance>,
    /// This lists the spawn tables that fill the level.
    pub spawns: Vec<SpawnCount>,
}

/// This says how likely a level is to have a vault.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct VaultChance {
    /// This names the vault.
    pub vault: Ref<VaultDef>,
    /// This is the percentage chance that the vault is placed. The default is 100.
    #[serde(default = "certain")]
    pub chance: Percent,
    /// If this is `true`, the vault is dug into any solid part of the level, with a passage from
    /// there to where the player can walk.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub dig: bool,
}

fn certain() -> Percent {
    Num(100)
}

/// This says how many times a level draws from a spawn table.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct SpawnCount {
    /// This names the spawn table.
    pub table: Ref<SpawnsDef>,
    /// This is the number of draws, as one number or as `[least, most]`.
    pub count: NumberRange,
}

/// A vault is a small drawn map that is placed inside a level.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct VaultDef {
    /// This draws the vault, with one character for each cell. The legend can give `@` a meaning.
    pub map: Drawing,
    /// This says what each character of the map stands for, in addition to the game's legend.
    #[serde(default)]
    pub legend: Legend,
}

impl VaultDef {
    /// Its cells, monsters and items, in a game with this legend and this ground.
    pub fn layout(&self, game_legend: &Legend, ground: &Id) -> Result<Layout, DrawingError> {
        self.map.layout_without_start([&self.legend, game_legend], ground)
    }
}

/// A spawn table lists the monsters, items and tiles that a level can place at random.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct SpawnsDef {
    /// Each draw from the table picks one of these entries.
    pub entries: Vec<SpawnEntry>,
}

/// An entry of a spawn table has exactly one of `monster`, `item` and `tile`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct SpawnEntry {
    /// This is the monster to place.
    pub monster: Option<Ref<MonsterDef>>,
    /// This is the item to place.
    pub item: Option<Ref<ItemDef>>,
    /// This is the tile to place. It is placed only where it cannot block a passage.
    pub tile: Option<Ref<TileDef>>,
    /// One monster of this kind is placed first, with the group.
    pub leader: Option<Ref<MonsterDef>>,
    /// The entry is drawn only on levels whose `depth` is this number, or within `[least, most]`.
    /// The default is any depth.
    pub depth: NumberRange,
    /// The chance of drawing the entry is proportional to this number. The default is 10.
    pub weight: Num<0, 10_000>,
    /// This says how many are placed together, as one number or as `[least, most]`. The default
    /// is 1.
    pub group: NumberRange,
    /// This is the percentage chance that the group starts asleep.
    pub asleep: Option<Percent>,
}

impl Default for SpawnEntry {
    fn default() -> Self {
        Self {
            monster: None,
            item: None,
            tile: None,
            leader: None,
            depth: NumberRange(0, 10_000),
            weight: Num(10),
            group: NumberRange::ONE,
            asleep: None,
        }
    }
}
