//! Builds a puzzle room around a sea chest, and leaves on the floor what solves it.
//!
//! A room is built only once it has been proved: the tool and the place to use it can be walked to,
//! the chest cannot, the chest can once the gate is open, and nothing else has been cut off.

use super::survey::{find_tile, open_cells, walk_from};
use shiver_sdk::prelude::*;

const PLACES_TRIED: usize = 60;
/// How many of those places, the ones that take least of the floor, are put to the proof.
const PLACES_PROVED: usize = 10;
const MAX_PASSAGE_LENGTH: usize = 8;
/// The tool is at least this far from the room, so that it has to be found, or kept.
const MIN_TOOL_DISTANCE: i32 = 8;
/// The plain floors of the three zones, on which a tool can be left.
const FLOORS: [&str; 3] = ["core:floor", "shingle", "plate"];

struct Design {
    /// The mouth is the first cell of the middle row, and `@` is where the tool is used. `legend`
    /// has the rest.
    rows: [&'static str; 5],
    tool: &'static str,
}

#[rustfmt::skip]
const DESIGNS: [Design; 3] = [
    // A door that only fire opens.
    Design { tool: "fire_flask", rows: [
        "########",
        "#####..#",
        ".@..].&#",
        "#####..#",
        "########",
    ] },
    // A lever beyond a chasm.
    Design { tool: "cobble", rows: [
        "########",
        "##::...#",
        ".@==.7&#",
        "##::...#",
        "########",
    ] },
    // A sluice that floods a lair.
    Design { tool: "oil_flask", rows: [
        "########",
        "#8#_B__#",
        ".@|__B&#",
        "###_B_7#",
        "########",
    ] },
];

/// The tile for a character of a design. `None` is the level's own wall or floor.
fn legend(glyph: u8) -> Option<&'static str> {
    Some(match glyph {
        b']' => "barricade",
        b'=' => "raised_bridge",
        b'|' => "portcullis",
        b':' => "core:chasm",
        b'7' => "lever",
        b'8' => "sluice_wheel",
        b'_' | b'B' => "sluice_bed",
        b'&' => "sea_chest",
        _ => return None,
    })
}

fn is_gate(glyph: u8) -> bool {
    matches!(glyph, b']' | b'=' | b'|')
}

/// A design, laid on the level.
struct Room {
    design: &'static Design,
    area: Rect,
    /// The way from its mouth to the rest of the level.
    outward: Dir,
}

impl Room {
    fn glyph_at(&self, pos: Pos) -> u8 {
        let from_left = pos.x - self.area.x;
        let column =
            if self.outward == Dir::West { from_left } else { self.area.width - 1 - from_left };
        self.design.rows[(pos.y - self.area.y) as usize].as_bytes()[column as usize]
    }

    fn find(&self, glyph: u8) -> Option<Pos> {
        self.area.cells().find(|&pos| self.glyph_at(pos) == glyph)
    }

    /// The cells to dig from its mouth to the nearest of `open` straight ahead.
    fn passage(&self, open: &Grid<bool>) -> Option<Vec<Pos>> {
        let inside = open.bounds().grown(-1);
        let mut pos = self.find(b'@')? + self.outward + self.outward;
        let mut cells = Vec::new();
        while inside.contains(pos) && cells.len() < MAX_PASSAGE_LENGTH {
            if open[pos] {
                return Some(cells);
            }
            cells.push(pos);
            pos = pos + self.outward;
        }
        None
    }

    /// What `open` becomes with the room and its passage, and with its gate shut or not.
    fn laid_on(&self, open: &Grid<bool>, passage: &[Pos], is_solved: bool) -> Grid<bool> {
        let mut open = open.clone();
        for pos in self.area.cells() {
            let glyph = self.glyph_at(pos);
            open[pos] = if is_gate(glyph) { is_solved } else { !matches!(glyph, b'#' | b':') };
        }
        for &pos in passage {
            open[pos] = true;
        }
        open
    }

    /// Proves the room, and returns the cells on which its tool could then lie.
    fn prove(&self, open: &Grid<bool>, passage: &[Pos], start: Pos) -> Option<Vec<Pos>> {
        let before = walk_from(&self.laid_on(open, passage, false), start);
        let after = walk_from(&self.laid_on(open, passage, true), start);
        let chest = self.find(b'&')?;
        before.at(self.find(b'@')?)?;
        after.at(chest)?;
        if before.at(chest).is_some() {
            return None;
        }
        let mut places = Vec::new();
        for (pos, &is_open) in open.iter() {
            if is_open && !self.area.contains(pos) {
                before.at(pos)?;
                if pos.distance(chest) >= MIN_TOOL_DISTANCE {
                    places.push(pos);
                }
            }
        }
        Some(places)
    }

    fn build(&self, level: &mut Level, passage: Vec<Pos>, floor: &Cell) {
        let wall = level.at(Pos::new(0, 0)).cloned().unwrap_or_default();
        level.paint(passage, floor.clone());
        for pos in self.area.cells() {
            let glyph = self.glyph_at(pos);
            let plain = if glyph == b'#' { &wall } else { floor };
            level.set(pos, legend(glyph).map_or_else(|| plain.clone(), Cell::of));
            if glyph == b'B' {
                level.spawn(Spawn::new("brute", pos).asleep());
            }
        }
    }
}

/// Adds one puzzle room, if it can prove one.
#[derive(Default)]
pub struct Puzzle;

impl Generator for Puzzle {
    fn on_generate_level(&mut self, level: &mut Level) {
        let Some(start) = level.start() else { return };
        let Some(stairs) = find_tile(level, "core:stairs_down") else { return };
        // Each zone does without one design, so that no run has the same one in all three.
        let zone = ((level.info().depth - 1).max(0) / 3) as usize;
        let design = &DESIGNS[(zone + level.dice().roll(1..=2) as usize) % DESIGNS.len()];
        // Another mod may have disabled the tool.
        if !level.definitions(Category::Item, None).iter().any(|item| item.is(design.tool)) {
            return;
        }
        let open = open_cells(level);
        let mut rooms = candidates(level, design, &open);
        rooms.retain(|(room, _)| !room.area.contains(start) && !room.area.contains(stairs));
        for _ in 0..PLACES_PROVED {
            let taken = |room: &Room| room.area.cells().filter(|&pos| open[pos]).count();
            let Some(best) = (0..rooms.len()).min_by_key(|&index| taken(&rooms[index].0)) else {
                return;
            };
            let (room, passage) = rooms.swap_remove(best);
            let Some(mut places) = room.prove(&open, &passage, start) else { continue };
            places.retain(|&pos| FLOORS.iter().any(|floor| level.is(pos, floor)));
            let Some(&place) = level.dice().pick(&places) else { continue };
            let floor = level.at(place).cloned().unwrap_or_default();
            room.build(level, passage, &floor);
            level.place_item(place, design.tool);
            return;
        }
    }
}

/// Some random places for `design`, each with the passage that would join it to the level.
fn candidates(level: &Level, design: &'static Design, open: &Grid<bool>) -> Vec<(Room, Vec<Pos>)> {
    let bounds = level.bounds();
    let (width, height) = (design.rows[0].len() as i32, design.rows.len() as i32);
    let corners = Rect::new(0, 0, bounds.width - width + 1, bounds.height - height + 1);
    let mut rooms = Vec::new();
    if corners.area() == 0 {
        return rooms;
    }
    for _ in 0..PLACES_TRIED {
        let corner = level.dice().cell_in(corners);
        let outward = if level.dice().chance(50) { Dir::West } else { Dir::East };
        let room = Room { design, area: Rect::new(corner.x, corner.y, width, height), outward };
        if let Some(passage) = room.passage(open) {
            rooms.push((room, passage));
        }
    }
    rooms
}
