//! One level: its terrain, and everyone and everything on it.

use super::id_map::IdMap;
use super::{Actor, Item, Terrain};
use crate::content::Definitions;
use shiver_sdk::facts::DistanceMapCache;
use shiver_sdk::{ActorId, Cell, Grid, Id, ItemId, Pos, Rect};
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// What `Level::occupants` holds for a cell on which nobody stands. No actor has this id.
pub(super) const UNOCCUPIED: u32 = 0;

#[derive(Debug, Clone, Default)]
pub struct Level {
    pub id: Id,
    pub depth: i32,
    pub start: Pos,
    /// Whether it was the game's last level when it was made, and so needed no stairs down. This
    /// follows from the events, so the digest leaves it out.
    pub was_made_last: bool,
    /// Whether it is a scenario's map that is dark. Any other level follows its definition.
    pub is_dark_scenario: bool,
    /// Each distinct terrain that the level has had. It only grows, so an index stays valid.
    pub palette: Vec<Terrain>,
    /// For each cell, its index in the palette.
    pub cells: Grid<u16>,
    /// For each cell, its index in the palette when the player last saw it.
    pub remembered: Grid<Option<u16>>,
    /// For each field, its intensity on each cell that it covers.
    pub fields: BTreeMap<Id, BTreeMap<Pos, u8>>,
    /// Cells that are about to be struck, and the turn at whose end the mark goes.
    pub threats: BTreeMap<Pos, u32>,
    /// For each of those cells whose mark depends on one actor alone, that actor.
    pub attackers: BTreeMap<Pos, ActorId>,
    pub actors: IdMap<ActorId, Actor>,
    /// The actors that neither act nor block, because their mod is missing.
    pub dormant: IdMap<ActorId, Actor>,
    /// The items on the floor, and those that are carried.
    pub items: IdMap<ItemId, Item>,

    // The remaining fields are indexes and caches, which follow from the fields above.
    pub(super) is_dark: bool,
    pub(super) palette_indexes: HashMap<Cell, u16>,
    /// Whether each cell blocks sight, by its terrain or by a field.
    pub(super) opaque: Grid<bool>,
    /// The id of the actor on each cell, or [`UNOCCUPIED`].
    pub(super) occupants: Grid<u32>,
    /// The items on the floor, in reading order.
    pub(super) floor: BTreeSet<(Pos, ItemId)>,
    pub(super) distance_maps: DistanceMapCache,
}

impl Level {
    /// The id of a scenario's map, which no `[level]` can have.
    pub const SCENARIO: &str = "scenario";

    pub fn bounds(&self) -> Rect {
        self.cells.bounds()
    }

    #[inline]
    pub fn terrain(&self, pos: Pos) -> Option<&Terrain> {
        let index = *self.cells.get(pos)?;
        self.palette.get(usize::from(index))
    }

    /// The terrain at `pos` as the player last saw it.
    #[inline]
    pub fn remembered_terrain(&self, pos: Pos) -> Option<&Terrain> {
        let index = self.remembered.get(pos).copied().flatten()?;
        self.palette.get(usize::from(index))
    }

    /// Whether the palette already has `cell`, or has room for it.
    pub fn has_room_for(&self, cell: &Cell) -> bool {
        self.palette.len() <= usize::from(u16::MAX) || self.palette_indexes.contains_key(cell)
    }

    /// The cells that have stairs, in reading order.
    pub fn stairs(&self) -> impl Iterator<Item = (Pos, &Terrain)> {
        let cells = self.bounds().cells().filter_map(|pos| Some((pos, self.terrain(pos)?)));
        cells.filter(|(_, terrain)| terrain.def.stairs.is_some())
    }

    /// The items on the floor inside `area`, dormant ones too, in reading order.
    pub fn floor_items(&self, area: Rect) -> impl Iterator<Item = (Pos, ItemId)> {
        // A negative width would make a range that runs backwards, on which `BTreeSet` panics.
        let row_count = if self.floor.is_empty() || area.width < 0 { 0 } else { area.height };
        (area.y..area.y + row_count).flat_map(move |y| {
            let row_start = (Pos::new(area.x, y), ItemId(0));
            let row_end = (Pos::new(area.x + area.width, y), ItemId(0));
            self.floor.range(row_start..row_end).copied()
        })
    }

    /// Each field at `pos`, dormant ones too, with its intensity.
    pub fn fields_at(&self, pos: Pos) -> impl Iterator<Item = (&Id, u8)> {
        self.fields.iter().filter_map(move |(id, cells)| Some((id, *cells.get(&pos)?)))
    }

    /// Works out again whether `pos` blocks sight.
    pub(super) fn update_opacity(&mut self, pos: Pos, defs: &Definitions) {
        let blocks_sight = |(field, intensity): (&Id, u8)| {
            let threshold = defs.fields.get(field).and_then(|def| def.opaque_at);
            threshold.is_some_and(|threshold| i32::from(intensity) >= threshold.0)
        };
        let is_opaque = self.terrain(pos).is_none_or(|terrain| terrain.opaque)
            || self.fields_at(pos).any(blocks_sight);
        if let Some(cell) = self.opaque.get_mut(pos) {
            *cell = is_opaque;
        }
    }
}
