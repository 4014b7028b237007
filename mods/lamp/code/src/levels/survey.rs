//! What a decorator needs to know of the level that it is given.

use shiver_sdk::geometry::{DistanceMap, Steps};
use shiver_sdk::prelude::*;

/// The tiles of this mod's generators that cannot be walked on. A generator cannot ask that.
const BARRIERS: [&str; 5] = ["core:wall", "rock", "iron_wall", "core:deep_water", "core:chasm"];

/// For each cell, whether it can be walked on.
pub fn open_cells(level: &Level) -> Grid<bool> {
    Grid::from_fn(level.bounds(), |pos| !BARRIERS.iter().any(|tile| level.is(pos, tile)))
}

pub fn find_tile(level: &Level, tile: &str) -> Option<Pos> {
    level.bounds().cells().find(|&pos| level.is(pos, tile))
}

/// How far each of the `open` cells is from `start`, on foot.
pub fn walk_from(open: &Grid<bool>, start: Pos) -> DistanceMap {
    let cost = |pos| if open.get(pos) == Some(&true) { Some(100) } else { None };
    DistanceMap::toward(open.bounds(), &[start], Steps::FOUR_WAY, cost)
}
