//! The forge: wide halls that open on each other, with oil, coals, vents and troughs.

use super::plan::{Plan, Sort};
use shiver_sdk::prelude::*;

const WALL: Sort = Sort::Barrier("iron_wall");
const FLOOR: Sort = Sort::Open("plate");

#[derive(Default)]
pub struct Forge;

impl Generator for Forge {
    fn on_generate_level(&mut self, level: &mut Level) {
        let (inside, dice) = (level.bounds().grown(-1), level.dice());
        let (mut plan, mut halls) = (Plan(Grid::filled(level.bounds(), WALL)), Vec::new());
        divide(inside, dice, &mut halls);
        halls.iter().flat_map(|hall| hall.cells()).for_each(|pos| plan.0[pos] = FLOOR);
        for (n, &hall) in halls.iter().enumerate() {
            halls[..n].iter().for_each(|&other| join(&mut plan, hall, other, dice));
            furnish(&mut plan, hall, dice);
        }
        let start =
            dice.pick(&halls).map_or(inside.centre(), |hall| Pos::new(hall.x, hall.centre().y));
        plan.0[start] = FLOOR;
        plan.keep_reachable(start, WALL);
        plan.add_stairs(start, FLOOR);
        plan.paint(level);
    }
}

/// Cuts `area` into halls, with one cell of wall between them.
fn divide(area: Rect, dice: &Dice, halls: &mut Vec<Rect>) {
    let halves = if area.width > 22 && area.width >= area.height * 2 {
        let width = dice.roll(10..=area.width - 11);
        [
            Rect { width, ..area },
            Rect { x: area.x + width + 1, width: area.width - width - 1, ..area },
        ]
    } else if area.height > 12 {
        let height = dice.roll(6..=area.height - 7);
        [
            Rect { height, ..area },
            Rect { y: area.y + height + 1, height: area.height - height - 1, ..area },
        ]
    } else {
        return halls.push(area);
    };
    halves.into_iter().for_each(|half| divide(half, dice, halls));
}

/// Opens a door or an arch in the wall that two halls share, if they share enough of one.
fn join(plan: &mut Plan, a: Rect, b: Rect, dice: &Dice) {
    let wall: Vec<Pos> = a.grown(1).intersection(b.grown(1)).cells().collect();
    if wall.len() >= 5 {
        let at = dice.roll(1..=wall.len() as i32 - 3) as usize;
        match dice.chance(35) {
            true => plan.0[wall[at]] = Sort::Open("core:door"),
            false => wall[at..at + 2].iter().for_each(|&pos| plan.0[pos] = FLOOR),
        }
    }
}

/// Everything goes a cell in from the walls, so that there is always a safe way round.
fn furnish(plan: &mut Plan, hall: Rect, dice: &Dice) {
    let inner = hall.grown(-1);
    for _ in 0..2 {
        let centre = dice.cell_in(inner);
        let (tile, is_in): (Sort, &dyn Fn(Pos) -> bool) = match dice.roll(0..=9) {
            0..=3 => (Sort::Open("oil"), &|pos| centre.within(pos, dice.roll(2..=4))),
            4 | 5 => (Sort::Open("coals"), &|pos| pos.y == centre.y && centre.within(pos, 3)),
            6 => (Sort::Open("vent"), &|pos| pos == centre),
            7 => (Sort::Open("core:shallows"), &|pos| pos.y == centre.y && centre.within(pos, 1)),
            _ => (WALL, &|pos| (pos.x - inner.x) % 4 == 1 && (pos.y - inner.y) % 3 == 0),
        };
        inner.cells().filter(|&pos| is_in(pos)).for_each(|pos| plan.0[pos] = tile);
    }
}
