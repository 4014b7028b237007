//! An item in the world.

use crate::content::{Def, ItemDef};
use shiver_sdk::{ActorId, Id, ItemId, Overrides, Place};
use std::sync::Arc;

#[derive(Debug, Clone)]
pub struct Item {
    pub id: ItemId,
    pub kind: Id,
    pub def: Arc<Def<ItemDef>>,
    pub place: Place,
    pub equipped: bool,
    /// The kind of monster whose corpse it is.
    pub corpse_of: Option<Id>,
    /// Whether the player has seen it where it lies.
    pub noticed: bool,
    /// How many it stands for, which is at least 1.
    pub count: u32,
    /// These are never empty.
    pub overrides: Option<Box<Overrides>>,
    /// Its key in menus, while the player carries it. This and `was_dropped` follow from the events,
    /// so the digest leaves them out.
    pub letter: Option<char>,
    /// Whether it lies where the player chose to leave it.
    pub was_dropped: bool,
}

impl Item {
    pub const MAX_COUNT: u32 = 1_000_000;

    /// The keys that the player's items are given, in order.
    pub fn letters() -> impl Iterator<Item = char> {
        ('a'..='z').chain('A'..='Z')
    }

    /// Its definition's tags, and then its own.
    pub fn tags(&self) -> impl Iterator<Item = &Id> {
        self.def.about.tags.iter().chain(self.overrides.iter().flat_map(|own| &own.tags))
    }

    pub fn shine(&self) -> i32 {
        self.overrides.as_ref().and_then(|own| own.shine).map_or(self.def.shine.0, i32::from)
    }

    pub fn holder(&self) -> Option<ActorId> {
        if let Place::Carried(holder) = self.place { Some(holder) } else { None }
    }

    /// Whether its modifiers count for its holder.
    pub fn is_in_effect(&self) -> bool {
        !self.def.about.absent && (self.equipped || self.def.slot.is_none())
    }
}
