//! The flooded caves: caverns with lakes, chasms and stands of weed.

use super::plan::{Plan, Sort, noise};
use shiver_sdk::prelude::*;

const ROCK: Sort = Sort::Barrier("rock");
const FLOOR: Sort = Sort::Open("shingle");

#[derive(Default)]
pub struct Cavern;

impl Generator for Cavern {
    fn on_generate_level(&mut self, level: &mut Level) {
        let (bounds, dice) = (level.bounds(), level.dice());
        // Lakes and chasms can cut a cave in pieces; most tries leave one piece that is large enough.
        let roomy = (0..12).find_map(|_| {
            let mut plan = furnish(&hollow(bounds, dice), level.info().depth, dice);
            let start = *dice.pick(&plan.cells_of(FLOOR))?;
            (plan.keep_reachable(start, ROCK) > bounds.area() * 35 / 100).then_some((plan, start))
        });
        if let Some((mut plan, start)) = roomy {
            plan.add_stairs(start, FLOOR);
            plan.paint(level);
        }
    }
}

/// Which cells are hollow, by a cellular automaton.
fn hollow(bounds: Rect, dice: &Dice) -> Grid<bool> {
    let is_inside = |pos| bounds.grown(-1).contains(pos);
    (0..3).fold(Grid::from_fn(bounds, |pos| is_inside(pos) && dice.chance(57)), |open, _| {
        Grid::from_fn(bounds, |pos| {
            is_inside(pos) && Rect::around(pos, 1).cells().filter(|&it| open[it]).count() >= 5
        })
    })
}

/// Each floor has more of one thing: water, then chasms, then weed.
fn furnish(hollow: &Grid<bool>, depth: i32, dice: &Dice) -> Plan {
    let (low, growth) = (noise(hollow.bounds(), 4, dice), noise(hollow.bounds(), 3, dice));
    let more = |floor| if depth == floor { 7 } else { 0 };
    Plan(Grid::from_fn(hollow.bounds(), |pos| match low[pos] {
        _ if !hollow[pos] => ROCK,
        height if height < 22 + more(4) => Sort::Barrier("core:deep_water"),
        height if height < 28 + more(4) => Sort::Open("core:shallows"),
        height if height > 76 - more(5) => Sort::Barrier("core:chasm"),
        _ if growth[pos] > 76 - 2 * more(6) && dice.chance(60) => Sort::Open("tall_weed"),
        _ if growth[pos] > 66 - 2 * more(6) => Sort::Open("core:grass"),
        _ => FLOOR,
    }))
}
