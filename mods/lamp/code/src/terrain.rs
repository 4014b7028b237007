//! Questions about the ground that many parts ask.

use shiver_sdk::prelude::*;

/// Whether `pos` is in no open square of four cells, so that only one attacker can come at it from
/// each end.
pub fn is_corridor(cx: &Context, pos: Pos) -> bool {
    let passable = cx.passable(Rect::around(pos, 1));
    // These are the top left corners of the four squares that hold `pos`.
    for corner in [pos, pos + Dir::West, pos + Dir::North, pos + Dir::NorthWest] {
        let square = Rect::new(corner.x, corner.y, 2, 2);
        if square.cells().all(|cell| passable.get(cell) == Some(&true)) {
            return false;
        }
    }
    true
}

pub fn tile_has_tag(cx: &Context, pos: Pos, tag: &str) -> bool {
    cx.tile(pos).is_some_and(|tile| tile.has_tag(tag))
}
