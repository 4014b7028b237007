//! The limits on the size of a level.

/// The greatest width and height of a map, in cells.
pub const MAP_SIDE: i32 = 1024;
/// The most actors on one level.
pub const ACTORS_PER_LEVEL: usize = 10_000;
