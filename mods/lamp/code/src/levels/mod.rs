//! The generators, one for each region.

mod cavern;
mod cellar;
mod forge;
mod island;
mod landfall;
mod plan;

pub use {cavern::Cavern, cellar::Cellar, forge::Forge, island::Island, landfall::Landfall};

use shiver_sdk::prelude::*;

/// Whether `pos` is in no open square of four cells, so that only one can come at it from each end.
pub fn is_corridor(cx: &Context, pos: Pos) -> bool {
    let open = cx.passable(Rect::around(pos, 1));
    let square = |(dx, dy)| Rect::new(pos.x + dx, pos.y + dy, 2, 2);
    ![(0, 0), (-1, 0), (0, -1), (-1, -1)]
        .into_iter()
        .any(|corner| square(corner).cells().all(|cell| open.get(cell) == Some(&true)))
}
