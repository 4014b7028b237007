//! Tiles, fields and levels.

use super::*;
use crate::content::values::Generator;
use crate::content::{Color, Drawing, Glyph, Legend, MAP_SIDE, NumberRange};
use serde::{Deserialize, Serialize};
use shiver_sdk::{Text, Way};

/// What a cell costs to enter, where 100 is one step.
pub type Cost = Num<100, 1000>;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TileDef {
    pub glyph: Glyph,
    #[serde(default)]
    pub color: Color,
    pub background: Option<Color>,
    #[serde(default = "yes")]
    pub walkable: bool,
    #[serde(default)]
    pub opaque: bool,
    #[serde(default)]
    pub diggable: bool,
    #[serde(default)]
    pub hazard: bool,
    #[serde(default)]
    pub cost: Cost,
    /// The cost for each other way of moving that can enter it.
    #[serde(default)]
    pub costs: BTreeMap<Ref<MovementDef>, Cost>,
    pub opens_to: Option<Ref<TileDef>>,
    pub closes_to: Option<Ref<TileDef>>,
    pub digs_to: Option<Ref<TileDef>>,
    pub stairs: Option<Way>,
    /// Starts when the player enters it.
    pub encounter: Option<Ref<EncounterDef>>,
    #[serde(default)]
    pub behaviours: Behaviours,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct FieldDef {
    pub glyph: Option<Glyph>,
    pub color: Color,
    /// The intensity from which it blocks sight.
    pub opaque_at: Option<Num<1, 255>>,
    /// How many cells around it take on its colour.
    pub glow: Num<0, 4>,
    pub hazard: bool,
    pub behaviours: Behaviours,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct LevelDef {
    pub depth: Num<0, 10_000>,
    pub arrival: Text,
    /// The colour of the light around the player, which fades with distance.
    pub light: Option<Color>,
    /// The colour that it fades to.
    pub shade: Option<Color>,
    pub map: Option<Drawing>,
    pub legend: Legend,
    pub generator: Option<Ref<Generator>>,
    pub width: Option<Num<1, MAP_SIDE>>,
    pub height: Option<Num<1, MAP_SIDE>>,
    pub fill: Option<Ref<TileDef>>,
    pub decorators: Vec<Ref<Generator>>,
    pub vaults: Vec<VaultChance>,
    pub spawns: Vec<SpawnCount>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct VaultChance {
    pub vault: Ref<VaultDef>,
    #[serde(default = "num::<0, 100, 100>")]
    pub chance: Percent,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SpawnCount {
    pub table: Ref<SpawnsDef>,
    pub count: NumberRange,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct VaultDef {
    pub map: Drawing,
    #[serde(default)]
    pub legend: Legend,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SpawnsDef {
    pub entries: Vec<SpawnEntry>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SpawnEntry {
    pub monster: Option<Ref<MonsterDef>>,
    pub item: Option<Ref<ItemDef>>,
    pub tile: Option<Ref<TileDef>>,
    /// A monster that is placed first, with the group.
    pub leader: Option<Ref<MonsterDef>>,
    pub depth: NumberRange,
    pub weight: Num<0, 10_000>,
    pub group: NumberRange,
    pub asleep: Option<Percent>,
}

impl Default for SpawnEntry {
    fn default() -> Self {
        let (depth, weight, group) = (NumberRange(0, 10_000), Num(10), NumberRange::ONE);
        let (monster, item, tile, leader, asleep) = Default::default();
        Self { monster, item, tile, leader, depth, weight, group, asleep }
    }
}
