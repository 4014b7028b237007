//! The flooded caves: caverns with lakes, chasms and stands of weed.

use super::noise::smooth_noise;
use super::plan::{LevelPlan, PlannedTile};
use shiver_sdk::prelude::*;

const ROCK: PlannedTile = PlannedTile::Barrier("rock");
const FLOOR: PlannedTile = PlannedTile::Open("shingle");
const MAX_TRIES: usize = 12;
/// More than this share of the map must be reachable.
const MIN_OPEN_PERCENT: usize = 35;
const SMOOTHING_PASSES: usize = 3;

/// Hollows out a cave and furnishes it, and tries again if too little of it can be reached.
#[derive(Default)]
pub struct Cavern;

impl Generator for Cavern {
    fn on_generate_level(&mut self, level: &mut Level) {
        let bounds = level.bounds();
        // Lakes and chasms can cut a cave in pieces; most tries leave one piece that is large
        // enough.
        for _ in 0..MAX_TRIES {
            let dice = level.dice();
            let hollow = hollow_out(bounds, dice);
            let mut plan = furnish(&hollow, level.info().depth, dice);
            let Some(&start) = dice.pick(&plan.cells_of(FLOOR)) else { continue };
            let reachable = plan.keep_reachable(start, ROCK);
            if reachable > bounds.area() * MIN_OPEN_PERCENT / 100 {
                plan.add_stairs(start, FLOOR);
                plan.paint(level);
                return;
            }
        }
    }
}

/// Decides which cells are hollow, by a cellular automaton. They start at random, and each pass
/// then leaves a cell hollow if most of the nine cells on and around it were.
fn hollow_out(bounds: Rect, dice: &Dice) -> Grid<bool> {
    let inside = bounds.grown(-1);
    let mut hollow = Grid::from_fn(bounds, |pos| inside.contains(pos) && dice.chance(57));
    for _ in 0..SMOOTHING_PASSES {
        hollow = Grid::from_fn(bounds, |pos| {
            inside.contains(pos)
                && Rect::around(pos, 1).cells().filter(|&cell| hollow[cell]).count() >= 5
        });
    }
    hollow
}

/// Puts lakes in the low ground, chasms in the high ground, and weed where it grows best. Each
/// floor has more of one thing: water, then chasms, then weed.
fn furnish(hollow: &Grid<bool>, depth: i32, dice: &Dice) -> LevelPlan {
    let bounds = hollow.bounds();
    let height = smooth_noise(bounds, 4, dice);
    let growth = smooth_noise(bounds, 3, dice);
    let more_water = if depth == 4 { 7 } else { 0 };
    let more_chasm = if depth == 5 { 7 } else { 0 };
    let more_weed = if depth == 6 { 14 } else { 0 };
    let tiles = Grid::from_fn(bounds, |pos| {
        if !hollow[pos] {
            ROCK
        } else if height[pos] < 22 + more_water {
            PlannedTile::Barrier("core:deep_water")
        } else if height[pos] < 28 + more_water {
            PlannedTile::Open("core:shallows")
        } else if height[pos] > 76 - more_chasm {
            PlannedTile::Barrier("core:chasm")
        } else if growth[pos] > 76 - more_weed && dice.chance(60) {
            PlannedTile::Open("tall_weed")
        } else if growth[pos] > 66 - more_weed {
            PlannedTile::Open("core:grass")
        } else {
            FLOOR
        }
    });
    LevelPlan { tiles }
}
