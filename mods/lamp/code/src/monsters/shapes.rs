//! The shapes of announced attacks. None includes a solid cell.

use super::technique::if_covering;
use shiver_sdk::prelude::*;

/// The cells within `radius` steps of `centre` that are `wanted` and that no wall hides from it.
pub fn cells_around(
    cx: &Context,
    centre: Pos,
    radius: i32,
    wanted: &dyn Fn(Pos) -> bool,
) -> Vec<Pos> {
    let mut cells = Vec::new();
    for pos in Rect::around(centre, radius).cells() {
        if wanted(pos) && is_open(cx, pos) && (radius == 1 || cx.line_of_sight(centre, pos)) {
            cells.push(pos);
        }
    }
    cells
}

/// `centre` and the eight cells around it.
pub fn square(cx: &Context, centre: Pos) -> Vec<Pos> {
    cells_around(cx, centre, 1, &|_| true)
}

/// The cells that are from `inner` to `outer` steps from `centre`.
pub fn ring(cx: &Context, centre: Pos, inner: i32, outer: i32) -> Vec<Pos> {
    cells_around(cx, centre, outer, &|pos| centre.distance(pos) >= inner)
}

/// Up to `length` cells in a straight line after `from`.
pub fn ray(cx: &Context, from: Pos, dir: Dir, length: usize) -> Vec<Pos> {
    let mut cells = Vec::new();
    let mut pos = from + dir;
    while cells.len() < length && is_open(cx, pos) {
        cells.push(pos);
        pos = pos + dir;
    }
    cells
}

/// A narrow cone of `length` from the monster through `prey`, if that reaches the prey.
pub fn cone_at(turn: &Turn, prey: &Actor, length: i32) -> Option<Vec<Pos>> {
    let from = turn.pos();
    if from.distance(prey.pos) > length {
        return None;
    }
    let (dx, dy) = (prey.pos.x - from.x, prey.pos.y - from.y);
    let cells = cells_around(turn, from, length, &|pos| {
        let along = dx * (pos.x - from.x) + dy * (pos.y - from.y);
        let across = dx * (pos.y - from.y) - dy * (pos.x - from.x);
        along > 0 && along >= 2 * across.abs()
    });
    if_covering(cells, prey)
}

/// The cells of a shot from the monster at `prey`, if nothing is in the way.
pub fn clear_shot(turn: &Turn, prey: &Actor) -> Option<Vec<Pos>> {
    let cells = turn.line_of_fire(turn.pos(), prey.pos);
    if cells.last() == Some(&prey.pos) { Some(cells) } else { None }
}

fn is_open(cx: &Context, pos: Pos) -> bool {
    cx.tile(pos).is_some_and(|tile| !tile.solid)
}
