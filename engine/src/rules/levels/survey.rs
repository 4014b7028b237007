//! Whether the player could finish a level that is being made.

use crate::content::Definitions;
use crate::world::{Terrain, World};
use shiver_sdk::abi::Layout;
use shiver_sdk::facts::{Facts, Gait};
use shiver_sdk::geometry::DistanceMap;
use shiver_sdk::{Cell, Pos, Way};

/// A layout, with where the player can walk on it.
pub struct SurveyedLevel {
    pub layout: Layout,
    /// The terrain of each cell in the layout's palette.
    palette: Vec<Terrain>,
    distance_to_start: DistanceMap,
}

impl SurveyedLevel {
    /// Surveys `layout` from its start. If it has no start, that becomes its stairs up.
    pub fn new(layout: Layout, world: &World) -> Result<Self, String> {
        let mut palette = Vec::new();
        for cell in &layout.palette {
            palette.push(Terrain::new(cell.clone(), &world.defs).map_err(|why| why.0.to_string())?);
        }
        let mut level = Self { layout, palette, distance_to_start: DistanceMap::default() };

        let start = level.layout.start.or_else(|| level.find_stairs(Way::Up));
        let start = start.ok_or("it has neither a start nor stairs up")?;
        if level.walking_cost(start).is_none() {
            return Err(format!("its start at {start} cannot be stood on"));
        }
        let bounds = level.layout.cells.bounds();
        level.distance_to_start =
            DistanceMap::toward(bounds, &[start], world.steps(), |pos| level.walking_cost(pos));
        level.layout.start = Some(start);
        Ok(level)
    }

    /// Fails unless all the stairs and items can be walked to.
    pub fn check_connected(&self) -> Result<(), String> {
        for pos in self.layout.cells.bounds().cells() {
            if self.stairs_at(pos).is_some() && !self.is_reachable(pos) {
                return Err(format!("no way leads to the stairs at {pos}"));
            }
        }
        for (pos, kind) in &self.layout.items {
            if !self.is_reachable(*pos) {
                return Err(format!("no way leads to {kind} at {pos}"));
            }
        }
        Ok(())
    }

    /// Changes one cell, if nothing has been placed on it. All its neighbours must be open ground,
    /// so that the change can cut nothing off.
    pub fn set_cell_in_the_open(&mut self, pos: Pos, cell: Cell, defs: &Definitions) {
        let has_item = self.layout.items.iter().any(|(item_pos, _)| *item_pos == pos);
        let is_in_the_open = pos.neighbours().into_iter().all(|near| self.is_walkable(near));
        if has_item || !is_in_the_open {
            return;
        }
        let Ok(terrain) = Terrain::new(cell.clone(), defs) else { return };
        let Some(index) = self.layout.palette_index(cell) else { return };
        if usize::from(index) == self.palette.len() {
            self.palette.push(terrain);
        }
        self.layout.cells[pos] = index;
    }

    pub fn terrain(&self, pos: Pos) -> Option<&Terrain> {
        self.palette.get(usize::from(*self.layout.cells.get(pos)?))
    }

    /// Whether the player can walk to `pos` from the start.
    pub fn is_reachable(&self, pos: Pos) -> bool {
        self.distance_to_start.at(pos).is_some()
    }

    pub fn is_walkable(&self, pos: Pos) -> bool {
        self.walking_cost(pos).is_some()
    }

    pub fn find_stairs(&self, way: Way) -> Option<Pos> {
        self.layout.cells.bounds().cells().find(|&pos| self.stairs_at(pos) == Some(way))
    }

    fn stairs_at(&self, pos: Pos) -> Option<Way> {
        self.terrain(pos)?.def.stairs
    }

    fn walking_cost(&self, pos: Pos) -> Option<u32> {
        self.terrain(pos)?.cost(Gait::WALK)
    }
}

/// The highest group that any monster of `layout` is in, or 0.
pub fn last_group(layout: &Layout) -> u32 {
    layout.monsters.iter().filter_map(|spawn| spawn.group).max().map_or(0, |group| group.0)
}
