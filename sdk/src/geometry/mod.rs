//! Positions, sight, lines, paths and distance maps.
//!
//! These are the functions the host itself uses, so a generator or a brain can run them on a grid
//! of its own and get the answers the game would give.

mod distance;
mod grid;
mod line;
mod path;
mod pos;
mod sight;
#[cfg(test)]
pub(crate) mod tests;

pub use distance::{DistanceMap, UNREACHABLE};
pub use grid::{Grid, Rect};
pub use line::{in_line_of_sight, line};
pub use path::{Path, Steps, can_step, find_path};
pub use pos::{Dir, Pos};
pub use sight::field_of_view;
