//! Monsters, and what they have: stats, statuses, factions and wrapped brains.

use super::*;
use crate::content::{Brain, Color, Glyph};
use serde::{Deserialize, Serialize};
use shiver_sdk::Id;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct MonsterDef {
    pub glyph: Glyph,
    pub brain: Ref<Brain>,
    #[serde(default)]
    pub color: Color,
    /// In data each stat may also be a key of its own, such as `hp = 8`.
    #[serde(default)]
    pub stats: Stats,
    pub faction: Option<Ref<FactionDef>>,
    pub moves: Option<Vec<Ref<MovementDef>>>,
    pub damage: Option<Ref<DamageDef>>,
    /// Starts when the player bumps into it.
    pub encounter: Option<Ref<EncounterDef>>,
    #[serde(default)]
    pub asleep: bool,
    #[serde(default)]
    pub hidden: bool,
    #[serde(default = "yes")]
    pub corpse: bool,
    #[serde(default)]
    pub items: Vec<Ref<ItemDef>>,
    #[serde(default)]
    pub equipped: Vec<Ref<ItemDef>>,
    #[serde(default)]
    pub abilities: Vec<Ref<AbilityDef>>,
    #[serde(default)]
    pub behaviours: Behaviours,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct StatDef {
    pub min: Amount,
    pub max: Amount,
    pub default: Amount,
    /// Another stat that caps this one, as `max_hp` caps `hp`.
    pub limit: Option<Ref<StatDef>>,
}

impl Default for StatDef {
    fn default() -> Self {
        Self { min: Num(0), max: Num(2_000_000_000), default: Num(0), limit: None }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct StatusDef {
    pub color: Color,
    pub perk: bool,
    /// Whether its bearer loses every turn, and is never missed.
    pub helpless: bool,
    pub modifiers: Stats,
    pub scale: Scales,
    pub moves: Vec<Ref<MovementDef>>,
    pub abilities: Vec<Ref<AbilityDef>>,
    pub behaviours: Behaviours,
}

/// For each of some stats, the percentage that it is multiplied by.
pub type Scales = BTreeMap<Ref<StatDef>, Num<0, 10_000>>;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct FactionDef {
    pub allies: Vec<Ref<FactionDef>>,
    pub neutral: Vec<Ref<FactionDef>>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct DamageDef {
    /// The stat that takes a percentage off this damage.
    pub resisted_by: Option<Ref<StatDef>>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct WrapperDef {
    pub brain: Ref<Brain>,
    #[serde(default)]
    pub kinds: Vec<Ref<MonsterDef>>,
    #[serde(default)]
    pub tagged: Vec<Id>,
}
