//! An item in the world.

use crate::content::{Def, ItemDef};
use shiver_sdk::{ActorId, Id, ItemId, Place};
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
}

impl Item {
    pub fn holder(&self) -> Option<ActorId> {
        if let Place::Carried(holder) = self.place { Some(holder) } else { None }
    }

    /// Whether its modifiers count for its holder.
    pub fn is_in_effect(&self) -> bool {
        !self.def.about.absent && (self.equipped || self.def.slot.is_none())
    }
}
