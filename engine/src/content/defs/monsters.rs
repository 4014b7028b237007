//! Monsters, their factions, and the wrappers around their brains.

use super::abilities::{AbilityDef, MovementDef};
use super::defaults::yes;
use super::encounters::EncounterDef;
use super::items::ItemDef;
use super::stats::{DamageDef, Stats};
use crate::content::values::{Behaviours, Brain, Color, Glyph, Ref, Shine};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use shiver_sdk::Id;

/// A monster is a kind of actor. The player is defined as a monster too.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct MonsterDef {
    /// This character stands for the monster on the map.
    pub glyph: Glyph,
    /// This brain decides what the monster does. It is one of the mod's own, or another mod's
    /// by its full id.
    pub brain: Ref<Brain>,
    /// This is the colour of the glyph, as a name or as `#rrggbb`.
    #[serde(default)]
    pub color: Color,
    /// This gives the starting value of each stat that it lists. A stat can also be a key of its
    /// own, such as `hp = 8`.
    #[serde(default)]
    pub stats: Stats,
    /// This is the monster's faction. The default is `monsters`.
    pub faction: Option<Ref<FactionDef>>,
    /// This lists the monster's ways of moving. The default is `["walk"]`.
    pub moves: Option<Vec<Ref<MovementDef>>>,
    /// If this is `true`, the monster never takes a step. Out of its reach, it stops neither
    /// exploring nor resting.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub stationary: bool,
    /// This is the type of damage of the monster's attacks.
    pub damage: Option<Ref<DamageDef>>,
    /// This encounter starts when the player walks into the monster.
    pub encounter: Option<Ref<EncounterDef>>,
    /// This says whether the monster starts asleep.
    #[serde(default)]
    pub asleep: bool,
    /// This says whether the monster starts hidden.
    #[serde(default)]
    pub hidden: bool,
    /// This says whether the monster follows the player by the stairs, if it is an enemy that is awake
    /// and within two cells.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub pursues: bool,
    /// On a dark level, the monster lights the cells within this distance.
    #[serde(default)]
    pub shine: Shine,
    /// This says whether the monster leaves the game's corpse item when it dies. The default is
    /// `true`.
    #[serde(default = "yes")]
    pub corpse: bool,
    /// The monster starts with these items in its inventory.
    #[serde(default)]
    pub items: Vec<Ref<ItemDef>>,
    /// The monster starts with these items equipped.
    #[serde(default)]
    pub equipped: Vec<Ref<ItemDef>>,
    /// This lists the abilities that the monster can use.
    #[serde(default)]
    pub abilities: Vec<Ref<AbilityDef>>,
    /// These behaviours are called for whatever concerns the monster.
    #[serde(default)]
    pub behaviours: Behaviours,
}

impl MonsterDef {
    /// The most items that are made from one list of those that an actor starts with. It is well
    /// above any `capacity`.
    pub const MAX_STARTING_ITEMS: usize = 256;
}

/// A faction is a side that actors are on. Two factions are enemies unless one lists the other.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct FactionDef {
    /// These factions are allies of this one.
    pub allies: Vec<Ref<FactionDef>>,
    /// These factions are neutral to this one.
    pub neutral: Vec<Ref<FactionDef>>,
}

/// A wrapper puts a brain around the brains of some monsters. With neither `kinds` nor `tagged`, it
/// wraps every monster.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct WrapperDef {
    /// This brain is put around each monster's own.
    pub brain: Ref<Brain>,
    /// Monsters of these kinds are wrapped.
    #[serde(default)]
    pub kinds: Vec<Ref<MonsterDef>>,
    /// Monsters that have one of these tags are wrapped.
    #[serde(default)]
    #[schemars(with = "Vec<String>")]
    pub tagged: Vec<Id>,
}
