//! A level that is still being worked out, in a grid that is cheaper to read than the level itself.

use shiver_sdk::geometry::{DistanceMap, Steps};
use shiver_sdk::prelude::*;

const STEP_COST: u32 = 100;

/// The id of a tile, and whether it can be walked on.
#[derive(Clone, Copy, PartialEq)]
pub enum PlannedTile {
    Barrier(&'static str),
    Open(&'static str),
}

impl PlannedTile {
    fn id(self) -> &'static str {
        match self {
            Self::Barrier(id) | Self::Open(id) => id,
        }
    }
}

pub struct LevelPlan {
    pub tiles: Grid<PlannedTile>,
}

impl LevelPlan {
    pub fn is_open(&self, pos: Pos) -> bool {
        matches!(self.tiles.get(pos), Some(PlannedTile::Open(_)))
    }

    pub fn cells_of(&self, wanted: PlannedTile) -> Vec<Pos> {
        self.tiles.iter().filter(|&(_, &tile)| tile == wanted).map(|(pos, _)| pos).collect()
    }

    /// Turns each open cell that cannot be walked to from `start` into `filler`. Returns how many
    /// open cells are left.
    pub fn keep_reachable(&mut self, start: Pos, filler: PlannedTile) -> usize {
        let distances = self.distances_from(start);
        let mut reachable = 0;
        for pos in self.tiles.bounds().cells() {
            if !self.is_open(pos) {
                continue;
            }
            if distances.at(pos).is_some() {
                reachable += 1;
            } else {
                self.tiles[pos] = filler;
            }
        }
        reachable
    }

    /// Puts the stairs up at `start`, and those down on the `floor` that is the longest walk from
    /// it.
    pub fn add_stairs(&mut self, start: Pos, floor: PlannedTile) {
        let distances = self.distances_from(start);
        let farthest = self.cells_of(floor).into_iter().max_by_key(|&pos| distances.at(pos));
        self.tiles[start] = PlannedTile::Open("core:stairs_up");
        self.tiles[farthest.unwrap_or(start)] = PlannedTile::Open("core:stairs_down");
    }

    /// Copies the plan onto `level`. All the cells of one tile are painted together, which costs
    /// much less fuel than one by one.
    pub fn paint(&self, level: &mut Level) {
        let mut painted = Vec::new();
        for &tile in self.tiles.values() {
            if !painted.contains(&tile) {
                painted.push(tile);
                level.paint(self.cells_of(tile), tile.id());
            }
        }
    }

    fn distances_from(&self, start: Pos) -> DistanceMap {
        let cost = |pos| if self.is_open(pos) { Some(STEP_COST) } else { None };
        DistanceMap::toward(self.tiles.bounds(), &[start], Steps::FOUR_WAY, cost)
    }
}
