//! The island: a coast made of noise, with the lighthouse a short walk from the boat.

use super::noise::smooth_noise;
use super::plan::{LevelPlan, PlannedTile};
use shiver_sdk::geometry::{Steps, find_path};
use shiver_sdk::prelude::*;

const SAND: PlannedTile = PlannedTile::Open("sand");
const GRASS: PlannedTile = PlannedTile::Open("core:grass");
const SEA: PlannedTile = PlannedTile::Barrier("sea");
const CRAG: PlannedTile = PlannedTile::Barrier("crag");

#[rustfmt::skip]
const LIGHTHOUSE: [&str; 5] = [
    " ##### ",
    "##...##",
    "+..>..#",
    "##...##",
    " ##### ",
];

/// Raises an island, builds the lighthouse near its middle, and lays a track there from a beach.
#[derive(Default)]
pub struct Island;

impl Generator for Island {
    fn on_generate_level(&mut self, level: &mut Level) {
        let bounds = level.bounds();
        let dice = level.dice();
        let mut plan = raise_land(bounds, dice);
        let stairs = bounds.centre().offset(-dice.roll(4..=10), dice.roll(-3..=3));
        build_lighthouse(&mut plan, stairs);
        plan.keep_reachable(stairs, CRAG);
        let Some(start) = choose_beach(&plan, stairs) else { return };
        lay_track(&mut plan, start, stairs, dice);
        plan.paint(level);
        level.set_start(start);
    }
}

/// The land is noise that sinks with its distance from the centre, so the sea surrounds it.
fn raise_land(bounds: Rect, dice: &Dice) -> LevelPlan {
    let hills = smooth_noise(bounds, 5, dice);
    let bumps = smooth_noise(bounds, 2, dice);
    let woods = smooth_noise(bounds, 3, dice);
    let centre = bounds.centre();
    let tiles = Grid::from_fn(bounds, |pos| {
        // Each is 0 at the centre of the map, and about 100 or -100 at its edges.
        let across = (pos.x - centre.x) * 100 / centre.x;
        let down = (pos.y - centre.y) * 100 / centre.y;
        let height = 45 + hills[pos] / 2 + bumps[pos] / 5 - (across * across + down * down) / 70;
        match height {
            ..-22 => PlannedTile::Barrier("deep_sea"),
            -22..8 => SEA,
            8..28 => SAND,
            70.. if bumps[pos] > 72 => CRAG,
            40.. if woods[pos] > 60 && dice.chance(45) => PlannedTile::Barrier("tree"),
            _ => GRASS,
        }
    });
    LevelPlan { tiles }
}

/// Clears a lawn around `stairs`, and builds the lighthouse on it.
fn build_lighthouse(plan: &mut LevelPlan, stairs: Pos) {
    for pos in Rect::around(stairs, 4).cells() {
        if stairs.within(pos, 5) {
            plan.tiles[pos] = GRASS;
        }
    }
    let footprint = Rect::new(stairs.x - 3, stairs.y - 2, 7, 5);
    for (pos, glyph) in footprint.cells().zip(LIGHTHOUSE.concat().chars()) {
        plan.tiles[pos] = match glyph {
            '#' => PlannedTile::Barrier("lighthouse"),
            '+' => PlannedTile::Open("core:door"),
            '>' => PlannedTile::Open("core:stairs_down"),
            '.' => PlannedTile::Open("core:floor"),
            _ => continue,
        };
    }
}

/// Finds sand at the water's edge to the west, from which the lighthouse is on the same screen.
fn choose_beach(plan: &LevelPlan, stairs: Pos) -> Option<Pos> {
    let ideal = stairs.offset(-17, 0);
    let mut beaches = plan.cells_of(SAND);
    beaches.retain(|pos| pos.neighbours().iter().any(|&cell| plan.tiles.get(cell) == Some(&SEA)));
    beaches.into_iter().min_by_key(|pos| (pos.x - ideal.x).abs() + 2 * (pos.y - ideal.y).abs())
}

fn lay_track(plan: &mut LevelPlan, from: Pos, to: Pos, dice: &Dice) {
    let bounds = plan.tiles.bounds();
    // The mud is never drawn. The track winds because it keeps out of the worst of it.
    let mud = smooth_noise(bounds, 2, dice);
    let cost = |pos| if plan.is_open(pos) { Some(100 + 5 * mud[pos] as u32) } else { None };
    let Some(track) = find_path(bounds, from, to, Steps::FOUR_WAY, cost) else { return };
    for pos in track.cells {
        if plan.tiles[pos] == SAND || plan.tiles[pos] == GRASS {
            plan.tiles[pos] = PlannedTile::Open("track");
        }
    }
}
