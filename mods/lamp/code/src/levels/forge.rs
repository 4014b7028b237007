//! The forge: wide halls that open on each other, with oil, coals, vents, troughs and pits.

use super::plan::{LevelPlan, PlannedTile};
use shiver_sdk::prelude::*;

const WALL: PlannedTile = PlannedTile::Barrier("iron_wall");
const FLOOR: PlannedTile = PlannedTile::Open("plate");
const FIXTURES_PER_HALL: usize = 2;
/// Only this floor has pits, since below the next is the lamp room.
const CASTING_DEPTH: i32 = 7;

/// Cuts the whole map into halls, and opens a way between each two that share a wall.
#[derive(Default)]
pub struct Forge;

impl Generator for Forge {
    fn on_generate_level(&mut self, level: &mut Level) {
        let inside = level.bounds().grown(-1);
        let dice = level.dice();
        let mut halls = Vec::new();
        divide_into_halls(inside, dice, &mut halls);

        let mut plan = LevelPlan { tiles: Grid::filled(level.bounds(), WALL) };
        for hall in &halls {
            for pos in hall.cells() {
                plan.tiles[pos] = FLOOR;
            }
        }
        for (index, &hall) in halls.iter().enumerate() {
            for &earlier in &halls[..index] {
                connect_halls(&mut plan, hall, earlier, dice);
            }
            for _ in 0..FIXTURES_PER_HALL {
                add_fixture(&mut plan, hall, Fixture::roll(dice), dice);
            }
            if level.info().depth == CASTING_DEPTH && dice.chance(60) {
                add_fixture(&mut plan, hall, Fixture::Pit, dice);
            }
        }

        let start = match dice.pick(&halls) {
            Some(hall) => Pos::new(hall.x, hall.centre().y),
            None => inside.centre(),
        };
        plan.tiles[start] = FLOOR;
        plan.keep_reachable(start, WALL);
        plan.add_stairs(start, FLOOR);
        plan.paint(level);
    }
}

/// Cuts `area` in two again and again, with one cell of wall between the parts, and adds the
/// pieces to `halls`.
fn divide_into_halls(area: Rect, dice: &Dice, halls: &mut Vec<Rect>) {
    if area.width > 22 && area.width >= area.height * 2 {
        let width = dice.roll(10..=area.width - 11);
        let left = Rect { width, ..area };
        let right = Rect { x: area.x + width + 1, width: area.width - width - 1, ..area };
        divide_into_halls(left, dice, halls);
        divide_into_halls(right, dice, halls);
    } else if area.height > 12 {
        let height = dice.roll(6..=area.height - 7);
        let top = Rect { height, ..area };
        let bottom = Rect { y: area.y + height + 1, height: area.height - height - 1, ..area };
        divide_into_halls(top, dice, halls);
        divide_into_halls(bottom, dice, halls);
    } else {
        halls.push(area);
    }
}

/// Opens a door, or an arch two cells wide, in the wall that two halls share, if they share enough
/// of one.
fn connect_halls(plan: &mut LevelPlan, hall: Rect, other: Rect, dice: &Dice) {
    let wall: Vec<Pos> = hall.grown(1).intersection(other.grown(1)).cells().collect();
    if wall.len() < 5 {
        return;
    }
    let gap = dice.roll(1..=wall.len() as i32 - 3) as usize;
    if dice.chance(35) {
        plan.tiles[wall[gap]] = PlannedTile::Open("core:door");
    } else {
        plan.tiles[wall[gap]] = FLOOR;
        plan.tiles[wall[gap + 1]] = FLOOR;
    }
}

/// Adds a slick of oil, a bed of coals, a vent, a trough, a pit or rows of pillars.
fn add_fixture(plan: &mut LevelPlan, hall: Rect, fixture: Fixture, dice: &Dice) {
    // Everything goes a cell in from the walls, so that there is always a safe way round.
    let inner = hall.grown(-1);
    let centre = dice.cell_in(inner);
    for pos in inner.cells() {
        let is_covered = match fixture {
            Fixture::Oil => centre.within(pos, dice.roll(2..=4)),
            Fixture::Coals => pos.y == centre.y && centre.within(pos, 3),
            Fixture::Vent => pos == centre,
            Fixture::Trough => pos.y == centre.y && centre.within(pos, 1),
            Fixture::Pit => Rect::new(centre.x, centre.y, 3, 2).contains(pos),
            Fixture::Pillars => (pos.x - inner.x) % 4 == 1 && (pos.y - inner.y) % 3 == 0,
        };
        if is_covered {
            plan.tiles[pos] = fixture.tile();
        }
    }
}

#[derive(Clone, Copy)]
enum Fixture {
    Oil,
    Coals,
    Vent,
    Trough,
    Pit,
    Pillars,
}

impl Fixture {
    fn roll(dice: &Dice) -> Self {
        match dice.roll(0..=9) {
            0..=3 => Self::Oil,
            4 | 5 => Self::Coals,
            6 => Self::Vent,
            7 => Self::Trough,
            _ => Self::Pillars,
        }
    }

    fn tile(self) -> PlannedTile {
        match self {
            Self::Oil => PlannedTile::Open("oil"),
            Self::Coals => PlannedTile::Open("coals"),
            Self::Vent => PlannedTile::Open("vent"),
            Self::Trough => PlannedTile::Open("core:shallows"),
            Self::Pit => PlannedTile::Barrier("core:chasm"),
            Self::Pillars => WALL,
        }
    }
}
