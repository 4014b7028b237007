//! Draws the terrain of small maps that are awkward to move about in.

use super::case::Square;
use crate::content::{Definitions, GameDef, TileDef};
use shiver_sdk::{Dice, Id, Pos, Rect};

/// The tiles of all the mods, by what they do to a walker.
pub struct Tiles<'a> {
    /// One that can be neither entered nor seen through, and the game's own if it has one.
    barrier: Option<&'a Id>,
    /// Those that can be seen across and not walked on.
    gaps: Vec<&'a Id>,
    all: Vec<&'a Id>,
}

impl<'a> Tiles<'a> {
    pub fn new(defs: &'a Definitions, game: &'a GameDef, tiles: &'a [Id]) -> Self {
        let all: Vec<&Id> = tiles.iter().collect();
        let is =
            |id: &Id, test: fn(&TileDef) -> bool| defs.tiles.get(id).is_some_and(|def| test(def));
        let of_game = game.legend.values().filter_map(|entry| entry.tile.as_deref());
        let barrier =
            of_game.chain(all.iter().copied()).find(|id| is(id, |def| !def.walkable && def.opaque));
        let gaps = all.iter().copied().filter(|id| is(id, |def| !def.walkable && !def.opaque));
        Self { barrier, gaps: gaps.collect(), all }
    }

    fn any(&self, dice: &Dice) -> Option<&'a Id> {
        dice.pick(&self.all).copied()
    }

    /// A tile that stands in the way, or now and then any tile.
    fn obstacle(&self, dice: &Dice) -> Option<&'a Id> {
        match dice.roll(1..=5) {
            1 | 2 => self.barrier,
            3 | 4 => dice.pick(&self.gaps).copied().or(self.barrier),
            _ => self.any(dice),
        }
    }
}

/// The rows of a map with nothing on it.
pub fn draw_terrain(tiles: &Tiles, dice: &Dice) -> Vec<Vec<Square>> {
    let mut canvas = match dice.roll(1..=8) {
        1 => Canvas::new(dice.roll(2..=4), dice.roll(1..=3)),
        2 => Canvas::new(dice.roll(2..=12), 1),
        3 => Canvas::new(dice.roll(3..=9), dice.roll(3..=7)),
        4 | 5 => divided(tiles, dice),
        6 => with_enclosure(tiles, dice),
        7 => cluttered(Canvas::new(dice.roll(4..=11), dice.roll(3..=9)), tiles, dice),
        // This one is wide enough for actors to lose sight of each other.
        _ => cluttered(Canvas::new(dice.roll(14..=24), dice.roll(3..=7)), tiles, dice),
    };
    if dice.chance(50) {
        canvas = canvas.within(tiles.barrier);
    }
    canvas.rows
}

/// A room that is cut in two, with or without a way through.
fn divided(tiles: &Tiles, dice: &Dice) -> Canvas {
    let mut canvas = Canvas::new(dice.roll(3..=11), dice.roll(1..=6));
    let Rect { width, height, .. } = canvas.bounds;
    let x = dice.roll(1..=width - 2);
    canvas.fill(Rect::new(x, 0, 1, height), tiles.obstacle(dice));
    if dice.chance(35) {
        let passage = if dice.chance(50) { tiles.any(dice) } else { None };
        canvas.fill(Rect::new(x, dice.roll(0..=height - 1), 1, 1), passage);
    }
    canvas
}

/// A room in which one cell is shut in.
fn with_enclosure(tiles: &Tiles, dice: &Dice) -> Canvas {
    let mut canvas = Canvas::new(dice.roll(4..=7), dice.roll(2..=5));
    let inside = dice.cell_in(canvas.bounds);
    canvas.fill(Rect::around(inside, 1), tiles.obstacle(dice));
    canvas.fill(Rect::around(inside, 0), None);
    canvas
}

fn cluttered(mut canvas: Canvas, tiles: &Tiles, dice: &Dice) -> Canvas {
    for _ in 0..dice.roll(1..=3) {
        let tile = if dice.chance(60) { tiles.obstacle(dice) } else { tiles.any(dice) };
        let percent = dice.roll(5..=25);
        for pos in canvas.bounds.cells() {
            if dice.chance(percent) {
                canvas.fill(Rect::around(pos, 0), tile);
            }
        }
    }
    canvas
}

struct Canvas {
    bounds: Rect,
    rows: Vec<Vec<Square>>,
}

impl Canvas {
    fn new(width: i32, height: i32) -> Self {
        let rows = vec![vec![Square::default(); width as usize]; height as usize];
        Self { bounds: Rect::new(0, 0, width, height), rows }
    }

    fn fill(&mut self, area: Rect, tile: Option<&Id>) {
        for pos in area.intersection(self.bounds).cells() {
            self.rows[pos.y as usize][pos.x as usize].tile = tile.cloned();
        }
    }

    /// The same terrain with a border of `tile` around it.
    fn within(self, tile: Option<&Id>) -> Self {
        let mut larger = Self::new(self.bounds.width + 2, self.bounds.height + 2);
        larger.fill(larger.bounds, tile);
        for Pos { x, y } in self.bounds.cells() {
            larger.rows[y as usize + 1][x as usize + 1] = self.rows[y as usize][x as usize].clone();
        }
        larger
    }
}
