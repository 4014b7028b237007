//! What an actor can do: its abilities and its ways of moving.

use super::stats::StatDef;
use crate::content::values::{Behaviours, Num, Ref};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// This defines a way of moving, such as swimming. It has no keys of its own.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct MovementDef {}

/// An ability is something that an actor can use. The data says how it is aimed and what it costs,
/// and its behaviours say what it does.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct AbilityDef {
    /// This says what the ability is aimed at. The default is `none`.
    pub target: AbilityTarget,
    /// The ability reaches this many cells. The default is 1.
    pub range: Num<1, 1024>,
    /// This says which cells the ability covers. The default is `cell`.
    pub shape: AbilityShape,
    /// This is the radius of a burst. The default is 1.
    pub radius: Num<0, 64>,
    /// For each stat that it lists, this gives the amount that one use takes from the user.
    pub cost: BTreeMap<Ref<StatDef>, Num<0, 1_000_000>>,
    /// The user must wait this many turns before using the ability again.
    pub cooldown: Num<0, 1_000_000>,
    /// The `on_use` hooks of these behaviours carry the ability out.
    pub behaviours: Behaviours,
}

impl Default for AbilityDef {
    fn default() -> Self {
        Self {
            target: AbilityTarget::None,
            range: Num(1),
            shape: AbilityShape::Cell,
            radius: Num(1),
            cost: BTreeMap::new(),
            cooldown: Num(0),
            behaviours: Vec::new(),
        }
    }
}

/// What an ability is aimed at.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum AbilityTarget {
    /// The ability is not aimed. It is centred on its user.
    None,
    /// The ability is aimed at a cell.
    Cell,
    /// The ability is aimed at an actor.
    Actor,
    /// The ability is aimed at a cell beside its user. Its shape runs on that way, out to `range`.
    Direction,
}

/// Which cells an ability covers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum AbilityShape {
    /// The ability covers only its target.
    Cell,
    /// The ability covers a missile's line, which stops at the first actor.
    Bolt,
    /// The ability covers a line through every actor.
    Beam,
    /// The ability covers everything within `radius` of the target.
    Burst,
    /// The ability covers a quarter circle towards the target, out to `range`.
    Cone,
}
