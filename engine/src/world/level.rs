//! One level: its terrain, and everyone and everything on it.

use super::{Actor, Impossible, Item, Roster};
use crate::content::{Color, Def, Definitions, Glyph, TileDef};
use shiver_sdk::facts::{DistanceMapCache, Gait};
use shiver_sdk::{ActorId, Cell, Grid, Id, ItemId, Pos, Rect, Text, Tile, Way};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

#[derive(Debug, Clone, Default)]
pub struct Level {
    pub id: Id,
    pub depth: i32,
    pub start: Pos,
    /// Each sort of cell that the level has had. It only grows, so an index stays good.
    pub palette: Vec<Terrain>,
    pub cells: Grid<u16>,
    /// Each cell as the player last saw it.
    pub remembered: Grid<Option<u16>>,
    pub fields: BTreeMap<Id, BTreeMap<Pos, u8>>,
    /// Cells that are about to be struck, and the turn at whose end the mark goes.
    pub threats: BTreeMap<Pos, u32>,
    pub actors: Roster<ActorId, Actor>,
    /// Those that neither act nor block, because their mod is missing.
    pub dormant: Roster<ActorId, Actor>,
    /// On the floor and carried.
    pub items: Roster<ItemId, Item>,

    // Indexes over the above.
    pub(super) sorts: HashMap<Cell, u16>,
    pub(super) opaque: Grid<bool>,
    pub(super) occupants: Grid<u32>,
    pub(super) floor: BTreeSet<(Pos, ItemId)>,
    pub(super) maps: DistanceMapCache,
}

/// One sort of cell: its kind, with its own differences applied.
#[derive(Debug, Clone)]
pub struct Terrain {
    pub cell: Cell,
    pub def: Arc<Def<TileDef>>,
    pub glyph: char,
    pub color: Color,
    pub opaque: bool,
    pub diggable: bool,
    /// The cost for each bit of a [`Gait`]; 0 where it cannot enter.
    pub(super) costs: [u16; 8],
}

impl Terrain {
    pub fn new(cell: Cell, defs: &Definitions) -> Result<Self, Impossible> {
        let def = defs
            .tiles
            .get_even_if_absent(&cell.tile)
            .ok_or(Impossible("a tile is not defined"))?
            .clone();
        let mut costs = [0; 8];
        if cell.walkable.unwrap_or(def.walkable) {
            costs[0] = cell.cost.unwrap_or(def.cost.0 as u16).clamp(100, 1000);
        }
        for (movement, cost) in &def.costs {
            if let Some(bit) = defs.gait_bit(movement) {
                costs[bit] = cost.0 as u16;
            }
        }
        let glyph = cell.glyph.and_then(|glyph| Glyph::parse(&glyph.to_string()).ok());
        Ok(Self {
            glyph: glyph.unwrap_or(def.glyph).0,
            color: cell
                .color
                .as_ref()
                .and_then(|color| Color::parse(color).ok())
                .unwrap_or(def.color),
            opaque: cell.opaque.unwrap_or(def.opaque),
            diggable: cell.diggable.unwrap_or(def.diggable),
            costs,
            cell,
            def,
        })
    }

    pub fn name(&self) -> &Text {
        self.cell.name.as_ref().unwrap_or(&self.def.about.name)
    }

    /// What it costs to enter by the cheapest way in `gait`.
    #[inline]
    pub fn cost(&self, gait: Gait) -> Option<u32> {
        if gait == Gait::WALK {
            return (self.costs[0] > 0).then_some(self.costs[0].into());
        }
        let ways = self
            .costs
            .iter()
            .enumerate()
            .filter(|&(bit, &cost)| gait.0 >> bit & 1 == 1 && cost > 0);
        ways.map(|(_, &cost)| cost.into()).min()
    }

    /// It as a hook sees it, with nothing on it.
    pub fn describe(&self, gait: Gait) -> Tile {
        let mut tile = Tile::default();
        (tile.kind, tile.tags) = (self.cell.tile.clone(), self.def.about.tags.clone());
        (tile.cost, tile.opaque, tile.solid) = (self.cost(gait), self.opaque, self.is_solid());
        (tile.diggable, tile.stairs, tile.hazard) =
            (self.diggable, self.def.stairs, self.def.hazard);
        tile
    }

    pub fn is_closed(&self) -> bool {
        self.def.opens_to.is_some()
    }

    pub fn is_solid(&self) -> bool {
        self.is_closed() || self.costs == [0; 8]
    }
}

impl Level {
    /// The id of a scenario's map, which no `[level]` can have.
    pub const SCENARIO: &str = "scenario";

    pub fn bounds(&self) -> Rect {
        self.cells.bounds()
    }

    #[inline]
    pub fn terrain(&self, pos: Pos) -> Option<&Terrain> {
        self.palette.get(usize::from(*self.cells.get(pos)?))
    }

    /// The terrain at `pos` as the player last saw it.
    pub fn remembered_terrain(&self, pos: Pos) -> Option<&Terrain> {
        self.palette.get(usize::from((*self.remembered.get(pos)?)?))
    }

    /// Whether the palette has, or has room for, this sort of cell.
    pub fn has_room_for(&self, cell: &Cell) -> bool {
        self.palette.len() <= usize::from(u16::MAX) || self.sorts.contains_key(cell)
    }

    /// The first stairs, in reading order, that lead `way`.
    pub fn stairs(&self, way: Way) -> Option<Pos> {
        self.bounds()
            .cells()
            .find(|&pos| self.terrain(pos).is_some_and(|it| it.def.stairs == Some(way)))
    }

    /// The items on the floor inside `area`, dormant ones too, in reading order.
    pub fn floor_items(&self, area: Rect) -> impl Iterator<Item = (Pos, ItemId)> {
        let row = move |y| {
            (Pos::new(area.x, y), ItemId(0))..(Pos::new(area.x + area.width, y), ItemId(0))
        };
        let rows =
            area.y..area.y + if self.floor.is_empty() || area.width < 0 { 0 } else { area.height };
        rows.flat_map(move |y| self.floor.range(row(y)).copied())
    }

    /// Each field at `pos`, dormant ones too, with its intensity.
    pub fn fields_at(&self, pos: Pos) -> impl Iterator<Item = (&Id, u8)> {
        self.fields.iter().filter_map(move |(id, cells)| Some((id, *cells.get(&pos)?)))
    }

    pub(super) fn update_opacity(&mut self, pos: Pos, defs: &Definitions) {
        let thick = |(id, intensity): (&Id, u8)| {
            defs.fields
                .get(id)
                .and_then(|def| def.opaque_at)
                .is_some_and(|at| i32::from(intensity) >= at.0)
        };
        let opaque = self.terrain(pos).is_none_or(|it| it.opaque) || self.fields_at(pos).any(thick);
        if let Some(cell) = self.opaque.get_mut(pos) {
            *cell = opaque;
        }
    }
}
