//! Items and statuses, which both change the actor that has them.

use super::abilities::{AbilityDef, MovementDef};
use super::defaults::yes;
use super::stats::{DamageDef, Scales, Stats};
use crate::content::values::{Behaviours, Color, Glyph, Num, Ref, Shine};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use shiver_sdk::{Id, Text};

/// A slot is a place to equip an item. It has no keys of its own.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct SlotDef {}

/// An item is something that an actor can carry.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ItemDef {
    /// This character stands for the item on the map.
    pub glyph: Glyph,
    /// This is the colour in which the item is shown, as a name or as `#rrggbb`.
    #[serde(default)]
    pub color: Color,
    /// This is the slot in which the item is equipped. An item with a slot changes its holder only
    /// while it is equipped. An item without one does so whenever it is carried.
    pub slot: Option<Ref<SlotDef>>,
    /// For each stat that it lists, this gives a number to add to the holder's value.
    #[serde(default)]
    pub modifiers: Stats,
    /// For each stat that it lists, this gives a percentage to multiply the holder's value by.
    #[serde(default)]
    pub scale: Scales,
    /// The holder gains these ways of moving.
    #[serde(default)]
    pub moves: Vec<Ref<MovementDef>>,
    /// The holder gains these abilities.
    #[serde(default)]
    pub abilities: Vec<Ref<AbilityDef>>,
    /// This is the type of damage of attacks that are made with the item.
    pub damage: Option<Ref<DamageDef>>,
    /// This is what using the item is called, such as "drink". An item with no verb cannot be used.
    #[schemars(with = "Option<String>")]
    pub verb: Option<Text>,
    /// Using the item performs this ability.
    pub ability: Option<Ref<AbilityDef>>,
    /// This says whether using the item destroys it. The default is `true`.
    #[serde(default = "yes")]
    pub consumed: bool,
    /// This is the damage that the item does when it is thrown.
    #[serde(default)]
    pub thrown: Num<0, 1_000_000>,
    /// The item can be thrown this many cells. The default is 6.
    #[serde(default = "default_throwing_range")]
    pub range: Num<1, 1024>,
    /// This is the radius that the item covers where it lands.
    pub splash: Option<Num<0, 8>>,
    /// This says whether automatic exploring picks the item up.
    #[serde(default)]
    pub gather: bool,
    /// On a dark level, the item lights the cells within this distance. It does so on the floor, and
    /// whenever it changes its holder.
    #[serde(default)]
    pub shine: Shine,
    /// If this is `true`, equal items in one place become one item with a count.
    #[serde(default)]
    pub stacks: bool,
    /// These behaviours are called for whatever concerns the item or its holder.
    #[serde(default)]
    pub behaviours: Behaviours,
}

fn default_throwing_range() -> Num<1, 1024> {
    Num(6)
}

/// A status is a condition that an actor can have, such as being poisoned.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct StatusDef {
    /// This is the colour in which the status is shown, as a name or as `#rrggbb`.
    pub color: Color,
    /// If this is `true`, the status is listed after the others and is not shown in bold.
    pub perk: bool,
    /// If this is `true`, an actor with the status loses each turn, is never missed and never
    /// blocks.
    pub helpless: bool,
    /// If this is `true`, a player who has the status is asked before exploring or resting, and is
    /// not stopped by harm on the way to the stairs.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub urgent: bool,
    /// A player who has the status is not warned of a hazard with any of these tags, and is led
    /// through it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schemars(with = "Vec<String>")]
    pub braves: Vec<Id>,
    /// For each stat that it lists, this gives a number to add to the actor's value.
    pub modifiers: Stats,
    /// For each stat that it lists, this gives a percentage to multiply the actor's value by.
    pub scale: Scales,
    /// The actor gains these ways of moving.
    pub moves: Vec<Ref<MovementDef>>,
    /// The actor gains these abilities.
    pub abilities: Vec<Ref<AbilityDef>>,
    /// On a dark level, the actor lights the cells within this distance.
    pub shine: Shine,
    /// These behaviours are called for whatever concerns an actor that has the status.
    pub behaviours: Behaviours,
}
