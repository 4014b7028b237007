//! Items and corpses, and where they can be.

use crate::{ActorId, Id, ItemId, Pos};

crate::record! {
    /// A thing that can be carried. A corpse is an item too.
    #[non_exhaustive]
    pub struct Item {
        /// Its id, which stays the same for the whole run.
        pub id: ItemId,
        /// Its `[item]` definition. For a bot, this is empty while the player has not learnt it.
        pub kind: Id,
        /// The cell that it lies on, or the cell where its holder stands.
        pub pos: Pos,
        /// The actor that carries it, or `None` if it is on the floor.
        pub holder: Option<ActorId>,
        /// Whether its holder wears or wields it.
        pub equipped: bool,
        /// If it is a corpse, the kind of monster it was.
        pub corpse_of: Option<Id>,
        /// Its definition's tags, and its own.
        pub tags: Vec<Id>,
        /// Its count less one, so that an item from before there were stacks reads as one.
        #[doc(hidden)]
        pub extra_count: u32,
    }
}

impl Item {
    /// How many it stands for. This is 1 unless its definition has `stacks`.
    pub fn count(&self) -> u32 {
        self.extra_count.saturating_add(1)
    }

    /// Whether it has `tag`.
    pub fn has_tag(&self, tag: &str) -> bool {
        self.tags.iter().any(|own_tag| **own_tag == *tag)
    }
}

crate::choice! {
    /// Where an item is to go. A [`Pos`] and an [`ActorId`] both convert to it.
    #[derive(Copy, Eq)]
    #[non_exhaustive]
    pub enum Place {
        /// On the walkable cell nearest to this one.
        1 => Floor(pos: Pos),
        /// In this actor's pack, or at its feet if that is full.
        2 => Carried(holder: ActorId),
    }
}

impl From<Pos> for Place {
    fn from(pos: Pos) -> Self {
        Self::Floor(pos)
    }
}

impl From<ActorId> for Place {
    fn from(holder: ActorId) -> Self {
        Self::Carried(holder)
    }
}
