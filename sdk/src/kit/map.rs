//! The ASCII map: a world with walls, floor and actors, and what a test adds to it.

use crate::facts::{DistanceMapCache, Light};
use crate::hooks::encode_memory;
use crate::{
    Actor, ActorId, Grid, GroupId, Id, Item, ItemId, Memory, Overrides, Pos, Rect, Scope, Subject,
};
use std::collections::BTreeMap;

/// The kit runs every hook as a part of this mod.
pub(super) const MOD_ID: &str = "test";
/// Monsters are numbered from here, whether or not the map has a player.
const FIRST_MONSTER_ID: u32 = 2;

/// A level drawn in text: `#` is a wall, `.` is floor, `@` is the player, and any other character
/// is a monster. All the monsters are one group. Every actor has 10 hit points and a sight of 8.
#[derive(Debug, Clone)]
pub struct Map {
    pub(super) cells: Grid<char>,
    /// The player, if there is one, then the monsters in reading order.
    pub(super) actors: Vec<Actor>,
    pub(super) items: Vec<Item>,
    pub(super) wall: Id,
    pub(super) floor: Id,
    pub(super) seed: u64,
    /// The stats that were given with [`Self::stat`], newest first.
    pub(super) stats: Vec<GivenStat>,
    pub(super) overrides: Vec<(Subject, Overrides)>,
    pub(super) stored: BTreeMap<(Scope, Id), Vec<u8>>,
    pub(super) is_dark: bool,
    pub(super) lights: Vec<Light>,
    pub(super) distance_maps: DistanceMapCache,
}

#[derive(Debug, Clone)]
pub(super) struct GivenStat {
    pub actor: ActorId,
    pub stat: Id,
    pub value: i32,
}

impl Map {
    /// Reads a map. Blank lines and the spaces around each row are ignored.
    ///
    /// # Panics
    /// If the rows differ in length.
    #[track_caller]
    pub fn new(map: &str) -> Self {
        let rows: Vec<&str> = map.lines().map(str::trim).filter(|row| !row.is_empty()).collect();
        let width = rows.first().map_or(0, |row| row.chars().count());
        assert!(rows.iter().all(|row| row.chars().count() == width), "the rows differ in length");
        let bounds = Rect::new(0, 0, width as i32, rows.len() as i32);
        let cells = Grid::from_values(bounds, rows.concat().chars().collect()).unwrap_or_default();
        Self {
            actors: read_actors(&cells),
            cells,
            wall: "core:wall".into(),
            floor: "core:floor".into(),
            seed: 0,
            items: Vec::new(),
            stats: Vec::new(),
            overrides: Vec::new(),
            stored: BTreeMap::new(),
            is_dark: false,
            lights: Vec::new(),
            distance_maps: DistanceMapCache::default(),
        }
    }

    /// Sets the seed of the dice that hooks roll on this map. It is 0 at first.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Calls `change` on every actor that is drawn as `glyph`, for example to set its hit points,
    /// tags or faction.
    pub fn with(mut self, glyph: char, change: impl Fn(&mut Actor)) -> Self {
        for actor in &mut self.actors {
            if self.cells[actor.pos] == glyph {
                change(actor);
            }
        }
        self
    }

    /// Sets a stat, such as `gold`, of the first actor that is drawn as `glyph`.
    #[track_caller]
    pub fn stat(mut self, glyph: char, stat: &str, value: i32) -> Self {
        let actor = self.actor(glyph).id;
        self.stats.insert(0, GivenStat { actor, stat: stat.into(), value });
        self
    }

    /// The first actor that is drawn as `glyph`.
    ///
    /// # Panics
    /// If there is none.
    #[track_caller]
    pub fn actor(&self, glyph: char) -> &Actor {
        let found = self.actors.iter().find(|actor| self.cells[actor.pos] == glyph);
        let Some(actor) = found else { panic!("no actor is drawn as `{glyph}`") };
        actor
    }

    /// Makes the level dark.
    pub fn dark(self) -> Self {
        Self { is_dark: true, ..self }
    }

    /// Puts a light that shines `radius` cells at `pos`.
    pub fn light(mut self, pos: Pos, radius: i32) -> Self {
        self.lights.push(Light { pos, radius });
        self
    }

    /// Gives the first actor that is drawn as `glyph` a stack of `count` items of `kind`.
    #[track_caller]
    pub fn carrying(mut self, glyph: char, kind: &str, count: u32) -> Self {
        let holder = self.actor(glyph);
        let item = Item {
            id: ItemId(self.next_id()),
            kind: Id::from(kind).within(MOD_ID),
            pos: holder.pos,
            holder: Some(holder.id),
            extra_count: count.saturating_sub(1),
            ..Item::default()
        };
        self.items.push(item);
        self
    }

    /// The first item of `kind` that was given with [`Self::carrying`].
    ///
    /// # Panics
    /// If there is none.
    #[track_caller]
    pub fn item(&self, kind: &str) -> &Item {
        let kind = Id::from(kind).within(MOD_ID);
        let Some(item) = self.items.iter().find(|item| item.kind == kind) else {
            panic!("nobody carries a `{}`", kind.name())
        };
        item
    }

    /// Lays `overrides` over an actor, an item or a kind, for hooks to read. They change no stat.
    pub fn overriding(mut self, subject: impl Into<Subject>, overrides: Overrides) -> Self {
        let mut subject = subject.into();
        if let Subject::Kind(_, kind) = &mut subject {
            *kind = kind.within(MOD_ID);
        }
        self.overrides.push((subject, overrides));
        self
    }

    /// Has `value` stored under `name` in `scope`, such as [`Scope::Profile`].
    pub fn storing<T: Memory>(mut self, scope: impl Into<Scope>, name: &str, value: &T) -> Self {
        self.stored.insert((scope.into(), name.into()), encode_memory(value));
        self
    }

    /// The first id that no actor or item has.
    pub(super) fn next_id(&self) -> u32 {
        FIRST_MONSTER_ID + (self.actors.len() + self.items.len()) as u32
    }

    pub(super) fn actor_by_id(&self, id: ActorId) -> Option<&Actor> {
        self.actors.iter().find(|actor| actor.id == id)
    }
}

/// The first `@`, if there is one, then the monsters in reading order.
fn read_actors(cells: &Grid<char>) -> Vec<Actor> {
    let mut actors = Vec::new();
    if let Some((pos, &glyph)) = cells.iter().find(|&(_, &glyph)| glyph == '@') {
        actors.push(new_actor(ActorId::PLAYER, glyph, pos));
    }
    let monsters = cells.iter().filter(|&(_, glyph)| !matches!(glyph, '#' | '.' | '@'));
    for (id, (pos, &glyph)) in (FIRST_MONSTER_ID..).zip(monsters) {
        actors.push(new_actor(ActorId(id), glyph, pos));
    }
    actors
}

fn new_actor(id: ActorId, glyph: char, pos: Pos) -> Actor {
    let is_player = id == ActorId::PLAYER;
    Actor {
        id,
        kind: format!("{MOD_ID}:{glyph}").into(),
        pos,
        hp: 10,
        max_hp: 10,
        faction: if is_player { "player" } else { "monsters" }.into(),
        group: if is_player { GroupId(1) } else { GroupId(2) },
        ..Actor::default()
    }
}
