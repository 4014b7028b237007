//! Rooms, corridors and doors.

use shiver_sdk::geometry::{Steps, find_path};
use shiver_sdk::prelude::*;

/// Joins each room to the nearest earlier one, then adds a few corridors more, so that there is
/// usually a second way round.
#[derive(Default)]
pub struct Cellar;

impl Generator for Cellar {
    fn on_generate_level(&mut self, level: &mut Level) {
        let rooms = lay_out_rooms(level);
        rooms.iter().for_each(|&room| level.fill(room, "core:floor"));
        let by_distance = |from: Rect, among: &[Rect]| {
            let mut others = among.to_vec();
            others.sort_by_key(|other| from.centre().distance_squared(other.centre()));
            others
        };
        let mut plan = Plan::new(level.bounds(), &rooms);
        for (n, &room) in rooms.iter().enumerate() {
            let joins = if level.dice().chance(40) { 2 } else { 1 };
            by_distance(room, &rooms[..n])
                .into_iter()
                .take(joins)
                .for_each(|other| plan.join(level, room, other));
        }
        let first = rooms[0];
        let last = by_distance(first, &rooms)[rooms.len() - 1];
        for &room in &rooms[1..] {
            if level.dice().chance(15 * level.info().depth) {
                flood(level, room);
            }
        }
        level.set_start(first.centre());
        if level.has_way_up() {
            level.set(first.centre(), "core:stairs_up");
        }
        level.set(last.centre(), "core:stairs_down");
    }
}

fn lay_out_rooms(level: &mut Level) -> Vec<Rect> {
    let (inside, mut rooms) = (level.bounds().grown(-1), Vec::<Rect>::new());
    for _ in 0..400 {
        let (width, height) = (level.dice().roll(5..=11), level.dice().roll(3..=6));
        let corners =
            Rect { width: inside.width - width + 1, height: inside.height - height + 1, ..inside };
        let corner = level.dice().cell_in(corners);
        let room = Rect::new(corner.x, corner.y, width, height);
        // Three cells between rooms leave a wall for each and a corridor between.
        if rooms.len() <= inside.area() / 140
            && !rooms.iter().any(|other| other.grown(3).overlaps(room))
        {
            rooms.push(room);
        }
    }
    rooms
}

fn flood(level: &mut Level, room: Rect) {
    let spring = level.dice().cell_in(room);
    let puddle: Vec<Pos> =
        room.cells().filter(|&pos| spring.within(pos, level.dice().roll(1..=3))).collect();
    level.paint(puddle, "core:shallows");
}

/// What each cell costs to dig a corridor through, so that corridors share ways and spare walls.
struct Plan(Grid<Option<u32>>);

impl Plan {
    const DUG: u32 = 100;
    const ROCK: u32 = 200;
    const WALL: u32 = 1200;

    fn new(bounds: Rect, rooms: &[Rect]) -> Self {
        let mut costs =
            Grid::from_fn(bounds, |pos| bounds.grown(-1).contains(pos).then_some(Self::ROCK));
        for room in rooms {
            for pos in room.grown(1).cells() {
                let in_line = [
                    (room.x..room.x + room.width).contains(&pos.x),
                    (room.y..room.y + room.height).contains(&pos.y),
                ];
                costs[pos] = match in_line {
                    [true, true] => Some(Self::DUG),
                    [false, false] => None,
                    _ => costs[pos].map(|_| Self::WALL),
                };
            }
        }
        Self(costs)
    }

    fn join(&mut self, level: &mut Level, from: Rect, to: Rect) {
        let path = find_path(level.bounds(), from.centre(), to.centre(), Steps::FOUR_WAY, |pos| {
            self.0[pos]
        });
        for pos in path.map(|path| path.cells).unwrap_or_default() {
            if self.0[pos].replace(Self::DUG) != Some(Self::WALL) {
                level.set(pos, "core:floor");
                continue;
            }
            let doorway = if level.dice().chance(65) { "core:door" } else { "core:floor" };
            level.set(pos, doorway);
            // A doorway keeps the wall on each side of it.
            for side in Dir::STRAIGHT.map(|dir| pos + dir) {
                self.0[side] = self.0[side].filter(|&cost| cost != Self::WALL);
            }
        }
    }
}
