//! What a cell is like once its tile's definition and its own differences are combined.

use super::WorldError;
use crate::content::{Color, Def, Definitions, Glyph, TileDef};
use crate::words::Noun;
use shiver_sdk::facts::Gait;
use shiver_sdk::{Cell, Text, Tile};
use std::sync::Arc;

/// One entry of a level's palette: a tile, with the cell's own differences applied.
#[derive(Debug, Clone)]
pub struct Terrain {
    pub cell: Cell,
    pub def: Arc<Def<TileDef>>,
    pub glyph: char,
    pub color: Color,
    pub opaque: bool,
    pub diggable: bool,
    /// The cost to enter for each bit of a [`Gait`], or 0 if that way of moving cannot enter.
    pub(super) costs: [u16; 8],
}

/// The bit of a [`Gait`] that stands for walking.
const WALK_BIT: usize = 0;
const MIN_WALK_COST: u16 = 100;
const MAX_WALK_COST: u16 = 1000;

impl Terrain {
    pub fn new(cell: Cell, defs: &Definitions) -> Result<Self, WorldError> {
        let Some(def) = defs.tiles.get_even_if_absent(&cell.tile) else {
            return Err(WorldError("a tile is not defined"));
        };
        let mut costs = [0; 8];
        if cell.walkable.unwrap_or(def.walkable) {
            let cost = cell.cost.unwrap_or(def.cost.0 as u16);
            costs[WALK_BIT] = cost.clamp(MIN_WALK_COST, MAX_WALK_COST);
        }
        for (movement, cost) in &def.costs {
            if let Some(bit) = defs.gait_bit(movement) {
                costs[bit] = cost.0 as u16;
            }
        }
        let own_glyph = cell.glyph.and_then(|glyph| Glyph::parse(&glyph.to_string()).ok());
        let own_color = cell.color.as_ref().and_then(|color| Color::parse(color).ok());
        Ok(Self {
            glyph: own_glyph.unwrap_or(def.glyph).0,
            color: own_color.unwrap_or(def.color),
            opaque: cell.opaque.unwrap_or(def.opaque),
            diggable: cell.diggable.unwrap_or(def.diggable),
            costs,
            cell,
            def: def.clone(),
        })
    }

    pub fn noun(&self) -> Noun {
        self.def.about.noun_called(self.name().clone())
    }

    pub fn name(&self) -> &Text {
        self.cell.name.as_ref().unwrap_or(&self.def.about.name)
    }

    /// What it costs to enter by the cheapest way in `gait`, or `None` if no way can enter.
    #[inline]
    pub fn cost(&self, gait: Gait) -> Option<u32> {
        if gait == Gait::WALK {
            let cost = self.costs[WALK_BIT];
            return if cost > 0 { Some(cost.into()) } else { None };
        }
        let has_bit = |bit: usize| (gait.0 >> bit) & 1 == 1;
        let usable = self.costs.iter().enumerate().filter(|&(bit, &cost)| has_bit(bit) && cost > 0);
        usable.map(|(_, &cost)| cost.into()).min()
    }

    /// The terrain as a hook sees it, without fields or threats.
    pub fn describe(&self, gait: Gait) -> Tile {
        let mut tile = Tile::default();
        tile.kind = self.cell.tile.clone();
        tile.tags = self.def.about.tags.clone();
        tile.cost = self.cost(gait);
        tile.opaque = self.opaque;
        tile.solid = self.is_solid();
        tile.diggable = self.diggable;
        tile.stairs = self.def.stairs;
        tile.hazard = self.def.hazard;
        tile
    }

    /// Whether it can be opened, as a closed door can.
    pub fn is_closed(&self) -> bool {
        self.def.opens_to.is_some()
    }

    /// Whether it is closed, or cannot be entered by any way of moving.
    pub fn is_solid(&self) -> bool {
        self.is_closed() || self.costs == [0; 8]
    }
}
