//! A level generator. Shows drawing a level, the SDK's geometry, a setting, and a tile that acts.

use shiver_sdk::geometry::{DistanceMap, Steps};
use shiver_sdk::prelude::*;

/// How many times the random cells are smoothed into caves.
const SMOOTHING_PASSES: usize = 4;
const STEP_COST: u32 = 100;

/// Makes one connected cave, with stairs at its two far ends.
#[derive(Default)]
struct Cave;

impl Generator for Cave {
    fn on_generate_level(&mut self, level: &mut Level) {
        let bounds = level.bounds();
        let open = carve(level);

        // Only what can be reached from one cell is kept.
        let mut floor: Vec<Pos> = bounds.cells().filter(|&pos| open[pos]).collect();
        let Some(&origin) = level.dice().pick(&floor) else { return };
        let from_origin = distances_from(origin, &open);
        floor.retain(|&pos| from_origin.at(pos).is_some());
        if floor.len() <= bounds.area() / 4 {
            // The host rejects a level with no stairs, and calls again with other dice.
            return;
        }

        let Some(entry) = farthest(bounds, &from_origin) else { return };
        let Some(exit) = farthest(bounds, &distances_from(entry, &open)) else { return };
        level.paint(floor, "core:floor");
        level.set(exit, "core:stairs_down");
        level.set(entry, "core:stairs_up");
    }
}

/// Decides which cells are open. They start at random, and each pass then leaves a cell open if
/// most of the nine cells on and around it were open.
fn carve(level: &Level) -> Grid<bool> {
    let bounds = level.bounds();
    let inside = bounds.grown(-1);
    let openness = level.setting("openness").number();
    let mut open =
        Grid::from_fn(bounds, |pos| inside.contains(pos) && level.dice().chance(openness));
    for _ in 0..SMOOTHING_PASSES {
        open =
            Grid::from_fn(bounds, |pos| inside.contains(pos) && count_open_around(pos, &open) >= 5);
    }
    open
}

fn count_open_around(pos: Pos, open: &Grid<bool>) -> usize {
    Rect::around(pos, 1).cells().filter(|&cell| open.get(cell) == Some(&true)).count()
}

fn distances_from(start: Pos, open: &Grid<bool>) -> DistanceMap {
    let cost = |pos| if open[pos] { Some(STEP_COST) } else { None };
    DistanceMap::toward(open.bounds(), &[start], Steps::FOUR_WAY, cost)
}

fn farthest(bounds: Rect, distances: &DistanceMap) -> Option<Pos> {
    bounds.cells().max_by_key(|&pos| distances.at(pos))
}

/// Drops the player who steps on it into the grotto.
#[derive(Default, Serialize, Deserialize)]
struct Sinkhole;

impl Behaviour for Sinkhole {
    const TOPICS: &[Topic] = &[Topic::Moved];

    fn on_event(&mut self, cx: &mut Context, event: &Event) {
        if let Event::Moved { actor: ActorId::PLAYER, .. } = event {
            cx.say("The ground gives way!");
            cx.travel("grotto");
        }
    }
}

shiver_sdk::export!(Cave, Sinkhole);
