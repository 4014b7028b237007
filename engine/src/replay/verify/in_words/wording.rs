//! Names the actors, items and cells that a sentence mentions.

use crate::words::{Noun, listed};
use crate::world::World;
use shiver_sdk::facts::Facts;
use shiver_sdk::{ActorId, Dir, Effect, Id, ItemId, Place, Pos};
use std::collections::BTreeMap;

/// A longer list of cells is told by its length and its ends.
const MAX_LISTED_CELLS: usize = 4;

/// Names things as they are in one world. Nothing is hidden, whatever the player can see.
pub struct Wording<'a> {
    pub(super) world: &'a World,
    /// The actor that the sentence is about, which it calls "itself" from then on.
    pub(super) subject: Option<ActorId>,
    /// The actor that a hook was called for.
    pub(super) owner: Option<ActorId>,
    /// The names of actors and items that have just gone, or are about to be made, by their number.
    pub(super) absent: BTreeMap<u32, Noun>,
}

impl<'a> Wording<'a> {
    pub fn new(world: &'a World) -> Self {
        Self { world, subject: None, owner: None, absent: BTreeMap::new() }
    }

    /// Whether the game calls `actor` "you". In a game whose hero has a brain, the player only
    /// watches.
    pub(super) fn is_you(&self, actor: ActorId) -> bool {
        self.world.is_steered(actor)
    }

    /// Such as "you" or "the rat #3".
    pub fn actor(&self, id: ActorId) -> String {
        if self.is_you(id) {
            return "you".into();
        }
        match self.actor_noun(id) {
            Some(noun) => format!("{} {id}", noun.the()),
            None => format!("the absent actor {id}"),
        }
    }

    pub(super) fn actor_noun(&self, id: ActorId) -> Option<Noun> {
        let present = self.world.actor(id).map(|actor| actor.def.about.noun());
        present.or_else(|| self.absent.get(&id.0).cloned())
    }

    /// An actor to whom something is done, which may be the subject itself.
    pub(super) fn target(&self, id: ActorId) -> String {
        if self.subject != Some(id) {
            self.actor(id)
        } else if self.is_you(id) {
            "yourself".into()
        } else {
            "itself".into()
        }
    }

    /// Such as "your" or "the rat #3's".
    pub(super) fn possessive(&self, id: ActorId) -> String {
        if self.is_you(id) {
            "your".into()
        } else if self.subject == Some(id) {
            "its".into()
        } else {
            format!("{}'s", self.actor(id))
        }
    }

    /// Such as "the dagger #5".
    pub fn item(&self, id: ItemId) -> String {
        match self.item_noun(id) {
            Some(noun) => format!("{} {id}", noun.the()),
            None => format!("the absent item {id}"),
        }
    }

    pub(super) fn item_noun(&self, id: ItemId) -> Option<Noun> {
        match self.world.item(id) {
            Some(item) => Some(self.world.item_noun(item)),
            None => self.absent.get(&id.0).cloned(),
        }
    }

    /// Keeps the name of the actor or item that `effect` makes, since later effects may mention it.
    pub(super) fn learn_new_name(&mut self, effect: &Effect) {
        let defs = &self.world.defs;
        if let Effect::Spawn { id, spawn, .. } = effect {
            self.absent.insert(id.0, defs.monsters.noun(&spawn.kind));
        } else if let Effect::Give { id, kind, .. } = effect {
            self.absent.insert(id.0, defs.items.noun(kind));
        }
    }

    /// A cell that something is aimed at, with whoever stands there.
    pub(super) fn aimed_cell(&self, pos: Pos) -> String {
        match self.world.actor_at(pos) {
            Some(actor) => format!("{} at {pos}", self.target(actor)),
            None => pos.to_string(),
        }
    }

    /// Where an item is put, such as "in your pack".
    pub(super) fn place(&self, place: &Place) -> String {
        match place {
            Place::Floor(pos) => format!("on the floor at {pos}"),
            Place::Carried(holder) => format!("in {} pack", self.possessive(*holder)),
            _ => "somewhere unknown".into(),
        }
    }

    /// Such as "a rat".
    pub(super) fn monster_kind(&self, kind: &Id) -> String {
        self.world.defs.monsters.noun(kind).a()
    }

    /// Such as "a dagger".
    pub(super) fn item_kind(&self, kind: &Id) -> String {
        self.world.defs.items.noun(kind).a()
    }
}

pub fn quoted(text: &str) -> String {
    format!("“{}”", text.trim())
}

pub fn cells(cells: &[Pos]) -> String {
    match cells {
        [] => "no cells".into(),
        [first, .., last] if cells.len() > MAX_LISTED_CELLS => {
            format!("{} cells from {first} to {last}", cells.len())
        }
        _ => listed(&cells.iter().map(Pos::to_string).collect::<Vec<_>>()),
    }
}

pub fn direction(dir: Dir) -> &'static str {
    match dir {
        Dir::North => "north",
        Dir::East => "east",
        Dir::South => "south",
        Dir::West => "west",
        Dir::NorthEast => "north-east",
        Dir::SouthEast => "south-east",
        Dir::SouthWest => "south-west",
        Dir::NorthWest => "north-west",
    }
}
