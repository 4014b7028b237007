//! Games: their levels, their rules' numbers, and how they are shown.

use super::*;
use crate::content::{Brain, Legend};
use serde::{Deserialize, Serialize};
use shiver_sdk::Text;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct GameDef {
    pub player: Ref<MonsterDef>,
    /// The tile under whatever a map places, and the one that digging leaves.
    pub ground: Ref<TileDef>,
    #[serde(default)]
    pub levels: Vec<Ref<LevelDef>>,
    /// What every map of this game can use without listing it.
    #[serde(default)]
    pub legend: Legend,
    #[serde(default = "yes")]
    pub diagonals: bool,
    /// The highest number that an attack can roll; the lowest is 0.
    #[serde(default = "num::<0, 10_000, 100>")]
    pub dice: Num<0, 10_000>,
    /// Stats for every actor whose definition does not give them.
    #[serde(default)]
    pub stats: Stats,
    #[serde(default)]
    pub encounters: Vec<PoolRate>,
    pub fallback: Option<Ref<Brain>>,
    pub corpse: Option<Ref<ItemDef>>,
    #[serde(default)]
    pub first: First,
    /// A brain that plays for the player, who then only watches.
    pub brain: Option<Ref<Brain>>,
    /// The setting that holds how many milliseconds a turn is shown before the next is played.
    pub clock: Option<Ref<SettingDef>>,
    #[serde(default)]
    pub blows: Blows,
    /// A picture in text for the title screen.
    #[serde(default)]
    pub cover: Text,
    /// Shown in a box, as it is written, when a run opens.
    #[serde(default)]
    pub scroll: Text,
    #[serde(default)]
    pub intro: Text,
    #[serde(default)]
    pub ending: Text,
    #[serde(default)]
    pub death: Death,
    #[serde(default)]
    pub behaviours: Behaviours,
}

/// What the terminal does when the player dies.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Death {
    #[default]
    End,
    Restart,
}

/// Who acts first when the player and a monster are due at the same instant.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum First {
    #[default]
    Player,
    Monsters,
}

/// The game's own words for each way that an attack's roll can fall.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Blows {
    pub miss: Option<Text>,
    pub block: Option<Text>,
    pub low: Option<Text>,
    pub high: Option<Text>,
    pub critical: Option<Text>,
}
