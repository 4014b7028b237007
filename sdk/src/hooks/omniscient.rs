//! Questions about what a monster may not have perceived.

use super::Context;
use crate::abi::{Answer, Query};
use crate::{Actor, ActorId, Find, Item, ItemId, Pos};

/// Questions about actors and items anywhere on the level, from [`Context::omniscient`].
///
/// A behaviour can use them freely. A brain that uses them knows more than its monster sees, and
/// players notice that.
#[derive(Clone, Copy)]
pub struct Omniscient<'a>(pub(super) &'a Context<'a>);

impl Omniscient<'_> {
    /// The player.
    pub fn player(self) -> Actor {
        self.actor(ActorId::PLAYER).unwrap_or_default()
    }

    /// An actor, unless it is dead, dormant or on another level.
    pub fn actor(self, id: ActorId) -> Option<Actor> {
        self.query_actors(Query::Actor(id)).pop()
    }

    /// Whoever stands at `pos`.
    pub fn actor_at(self, pos: Pos) -> Option<Actor> {
        self.actors(Find::all().near(pos, 0)).pop()
    }

    /// The actors that match `find`. They may include the player and the hook's own actor.
    pub fn actors(self, find: Find) -> Vec<Actor> {
        self.query_actors(Query::Actors(find.into()))
    }

    /// An item, unless it is gone or on another level.
    pub fn item(self, id: ItemId) -> Option<Item> {
        self.query_items(Query::Item(id)).pop()
    }

    /// The items on the floor that match `find`.
    pub fn items(self, find: Find) -> Vec<Item> {
        self.query_items(Query::Items(find.into()))
    }

    /// What `holder` carries, oldest first.
    pub fn inventory(self, holder: ActorId) -> Vec<Item> {
        self.query_items(Query::Inventory(holder))
    }

    pub(super) fn query_actors(self, query: Query) -> Vec<Actor> {
        if let Answer::Actors(actors) = self.0.query(query) { actors } else { Vec::new() }
    }

    pub(super) fn query_items(self, query: Query) -> Vec<Item> {
        if let Answer::Items(items) = self.0.query(query) { items } else { Vec::new() }
    }
}
