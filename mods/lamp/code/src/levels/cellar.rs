//! The cellars: rooms, corridors and doors.

use shiver_sdk::geometry::{Steps, find_path};
use shiver_sdk::prelude::*;

const MAX_ROOM_TRIES: usize = 400;
/// A level has about one room for each so many cells.
const CELLS_PER_ROOM: usize = 140;
/// Three cells between rooms leave a wall for each and a corridor between.
const ROOM_GAP: i32 = 3;

/// Scatters rooms, joins them with corridors, and floods some of them.
#[derive(Default)]
pub struct Cellar;

impl Generator for Cellar {
    fn on_generate_level(&mut self, level: &mut Level) {
        let rooms = lay_out_rooms(level.bounds().grown(-1), level.dice());
        for &room in &rooms {
            level.fill(room, "core:floor");
        }
        connect_rooms(level, &rooms);
        for &room in &rooms[1..] {
            if level.dice().chance(15 * level.info().depth) {
                add_puddle(level, room);
            }
        }
        add_stairs(level, &rooms);
    }
}

/// Tries rooms at random, and keeps those that are clear of the earlier ones.
fn lay_out_rooms(area: Rect, dice: &Dice) -> Vec<Rect> {
    let mut rooms: Vec<Rect> = Vec::new();
    for _ in 0..MAX_ROOM_TRIES {
        let room = random_room(area, dice);
        let wants_more = rooms.len() <= area.area() / CELLS_PER_ROOM;
        if wants_more && !rooms.iter().any(|other| other.grown(ROOM_GAP).overlaps(room)) {
            rooms.push(room);
        }
    }
    rooms
}

fn random_room(area: Rect, dice: &Dice) -> Rect {
    let width = dice.roll(5..=11);
    let height = dice.roll(3..=6);
    let corners = Rect { width: area.width - width + 1, height: area.height - height + 1, ..area };
    let corner = dice.cell_in(corners);
    Rect::new(corner.x, corner.y, width, height)
}

/// Joins each room to the nearest earlier one, and sometimes to the next nearest too, so that there
/// is usually a second way round.
fn connect_rooms(level: &mut Level, rooms: &[Rect]) {
    let mut digger = CorridorDigger::new(level.bounds(), rooms);
    for (index, &room) in rooms.iter().enumerate() {
        let corridors = if level.dice().chance(40) { 2 } else { 1 };
        for other in nearest_first(room, &rooms[..index]).into_iter().take(corridors) {
            digger.dig(level, room.centre(), other.centre());
        }
    }
}

fn nearest_first(from: Rect, rooms: &[Rect]) -> Vec<Rect> {
    let mut sorted = rooms.to_vec();
    sorted.sort_by_key(|room| from.centre().distance_squared(room.centre()));
    sorted
}

fn add_puddle(level: &mut Level, room: Rect) {
    let spring = level.dice().cell_in(room);
    // Each cell rolls its own radius, which gives the puddle a ragged edge.
    let puddle: Vec<Pos> =
        room.cells().filter(|&pos| spring.within(pos, level.dice().roll(1..=3))).collect();
    level.paint(puddle, "core:shallows");
}

/// The player starts in the first room, and the stairs down are in the room farthest from it.
fn add_stairs(level: &mut Level, rooms: &[Rect]) {
    let first = rooms[0];
    let farthest = nearest_first(first, rooms)[rooms.len() - 1];
    level.set_start(first.centre());
    if level.has_way_up() {
        level.set(first.centre(), "core:stairs_up");
    }
    level.set(farthest.centre(), "core:stairs_down");
}

/// Digs each corridor along the cheapest path, so that corridors share ways and spare walls.
struct CorridorDigger {
    /// What each cell costs to dig through, or `None` if it must stay solid.
    costs: Grid<Option<u32>>,
}

impl CorridorDigger {
    const FLOOR_COST: u32 = 100;
    const ROCK_COST: u32 = 200;
    const WALL_COST: u32 = 1200;

    fn new(bounds: Rect, rooms: &[Rect]) -> Self {
        let inside = bounds.grown(-1);
        let mut costs =
            Grid::from_fn(bounds, |pos| inside.contains(pos).then_some(Self::ROCK_COST));
        for room in rooms {
            for pos in room.grown(1).cells() {
                let is_in_columns = (room.x..room.x + room.width).contains(&pos.x);
                let is_in_rows = (room.y..room.y + room.height).contains(&pos.y);
                let is_corner = !is_in_columns && !is_in_rows;
                if is_in_columns && is_in_rows {
                    costs[pos] = Some(Self::FLOOR_COST);
                } else if is_corner {
                    costs[pos] = None;
                } else if costs[pos].is_some() {
                    costs[pos] = Some(Self::WALL_COST);
                }
            }
        }
        Self { costs }
    }

    fn dig(&mut self, level: &mut Level, from: Pos, to: Pos) {
        let path = find_path(level.bounds(), from, to, Steps::FOUR_WAY, |pos| self.costs[pos]);
        let Some(path) = path else { return };
        for pos in path.cells {
            if self.is_wall(pos) {
                self.add_doorway(level, pos);
            } else {
                level.set(pos, "core:floor");
            }
            self.costs[pos] = Some(Self::FLOOR_COST);
        }
    }

    fn add_doorway(&mut self, level: &mut Level, pos: Pos) {
        let doorway = if level.dice().chance(65) { "core:door" } else { "core:floor" };
        level.set(pos, doorway);
        // A doorway keeps the wall on each side of it.
        for dir in Dir::STRAIGHT {
            if self.is_wall(pos + dir) {
                self.costs[pos + dir] = None;
            }
        }
    }

    fn is_wall(&self, pos: Pos) -> bool {
        self.costs[pos] == Some(Self::WALL_COST)
    }
}
