//! What an actor does with its turn, and why it may not.

use crate::wire::{Malformed, Reader, Wire, Writer};
use crate::{ActorId, Dir, Id, ItemId, Pos, Text};
use serde::{Deserialize, Serialize};

crate::choice! {
    /// What an actor does with its turn. The player and monsters have the same choices.
    ///
    /// A monster whose action is refused loses the turn, and reads why in
    /// [`Turn::refusal`](crate::Turn::refusal).
    #[non_exhaustive]
    pub enum Action {
        /// Let the turn pass.
        1 => Wait,
        /// Step. Into an enemy this attacks, into a closed door it opens it, and the player
        /// changes places with an ally.
        2 => Move(dir: Dir),
        /// Strike an actor within reach.
        3 => Attack(target: ActorId),
        /// Take the stairs underfoot. Only the player can; allies nearby follow.
        4 => Stairs(way: Way),
        /// Pick up an item underfoot.
        5 => PickUp(item: ItemId),
        /// Put down a carried item.
        6 => Drop(item: ItemId),
        /// Wear or wield a carried item. What was in its slot is taken off first, at no cost.
        7 => Equip(item: ItemId),
        /// Take off an equipped item.
        8 => Unequip(item: ItemId),
        /// Use a carried item, on a cell if it needs a target.
        9 => Use(item: ItemId, target: Option<Pos>),
        /// Throw a carried item at a cell.
        10 => Throw(item: ItemId, target: Pos),
        /// Dig through the next cell. It takes a `dig` stat above 0.
        11 => Dig(dir: Dir),
        /// Use an ability, on a cell if it needs a target.
        12 => Ability(ability: Id, target: Option<Pos>),
        /// Close the door in the next cell.
        13 => Close(dir: Dir),
        /// Start the encounter of an actor in the next cell. Only the player can, and a step into
        /// such an actor counts as this action.
        14 => Talk(other: ActorId),
    }
}

/// Which way stairs lead.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Way {
    /// To the game's next level.
    #[default]
    Down,
    /// To the level before.
    Up,
}

impl Wire for Way {
    fn put(&self, out: &mut Writer) {
        (*self == Self::Up).put(out);
    }

    fn take(input: &mut Reader) -> Result<Self, Malformed> {
        Ok(if bool::take(input)? { Self::Up } else { Self::Down })
    }
}

crate::choice! {
    /// Why an action did not happen.
    #[non_exhaustive]
    pub enum Refusal {
        /// Terrain is in the way, or the step cuts a corner or is a diagonal in a 4-way game.
        1 => Blocked,
        /// Someone who is not an enemy stands there.
        2 => Occupied(by: ActorId),
        /// The actor is dead, dormant or on another level.
        3 => NoSuchActor,
        /// The item is not where the action needs it.
        4 => NoSuchItem,
        /// The target is too far, or out of sight.
        5 => OutOfReach,
        /// The action needs a target of another kind.
        6 => NeedsTarget,
        /// The actor lacks the ability, or the thing cannot be used in that way.
        7 => Unable,
        /// The ability is ready in this many turns.
        8 => CoolingDown(turns: u32),
        /// The actor has too little of this stat to pay the action's cost.
        9 => CannotPay(stat: Id),
        /// The actor can carry no more.
        10 => Full,
        /// A behaviour forbade it, for this reason.
        11 => Forbidden(reason: Text),
        /// No stairs lead that way from here.
        12 => NoStairs,
        /// An encounter is waiting for the player's choice.
        13 => InEncounter,
        /// No encounter offers that option.
        14 => NoSuchOption,
    }
}
