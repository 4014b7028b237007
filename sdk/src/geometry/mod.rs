//! Positions, sight, lines, paths and distance maps.
//!
//! These are the functions the host itself uses, so a generator or a brain can run them on a grid
//! of its own and get the answers the game would give.

mod distance;
mod grid;
mod line;
mod path;
mod pos;
mod rect;
mod sight;
#[cfg(test)]
pub(crate) mod tests;

pub use distance::{DistanceMap, UNREACHABLE};
pub use grid::Grid;
pub use line::{in_line_of_sight, line};
pub(crate) use path::ORDINARY_COST;
pub use path::{Path, Steps, can_step, find_path};
pub use pos::{Dir, Pos};
pub use rect::Rect;
pub use sight::field_of_view;
