//! Items and abilities.

use super::*;
use crate::content::{Color, Glyph};
use serde::{Deserialize, Serialize};
use shiver_sdk::Text;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ItemDef {
    pub glyph: Glyph,
    #[serde(default)]
    pub color: Color,
    /// With a slot, what follows counts while it is equipped; with none, while it is carried.
    pub slot: Option<Ref<SlotDef>>,
    #[serde(default)]
    pub modifiers: Stats,
    #[serde(default)]
    pub scale: Scales,
    #[serde(default)]
    pub moves: Vec<Ref<MovementDef>>,
    #[serde(default)]
    pub abilities: Vec<Ref<AbilityDef>>,
    pub damage: Option<Ref<DamageDef>>,
    /// What using it is called. Without one, it cannot be used.
    pub verb: Option<Text>,
    /// The ability that using it performs.
    pub ability: Option<Ref<AbilityDef>>,
    #[serde(default = "yes")]
    pub consumed: bool,
    #[serde(default)]
    pub thrown: Num<0, 1_000_000>,
    #[serde(default = "num::<1, 1024, 6>")]
    pub range: Num<1, 1024>,
    /// The radius that it covers where it lands.
    pub splash: Option<Num<0, 8>>,
    /// Whether exploring picks it up.
    #[serde(default)]
    pub gather: bool,
    #[serde(default)]
    pub behaviours: Behaviours,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct AbilityDef {
    pub target: Target,
    pub range: Num<1, 1024>,
    pub shape: Shape,
    pub radius: Num<0, 64>,
    pub cost: BTreeMap<Ref<StatDef>, Num<0, 1_000_000>>,
    pub cooldown: Num<0, 1_000_000>,
    pub behaviours: Behaviours,
}

impl Default for AbilityDef {
    fn default() -> Self {
        Self {
            target: Target::None,
            range: Num(1),
            shape: Shape::Cell,
            radius: Num(1),
            cost: BTreeMap::new(),
            cooldown: Num(0),
            behaviours: Vec::new(),
        }
    }
}

/// What an ability is aimed at.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Target {
    /// Nothing: it is centred on its user.
    None,
    Cell,
    Actor,
    /// A cell beside its user. Its shape runs on that way, out to `range`.
    Direction,
}

/// Which cells an ability covers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Shape {
    Cell,
    /// A missile's line, which stops at the first actor.
    Bolt,
    /// A line through every actor.
    Beam,
    /// All within `radius` of the target.
    Burst,
    /// A quarter circle towards the target, out to `range`.
    Cone,
}
