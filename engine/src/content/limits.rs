//! The limits on a run that data is held to as well.

/// The greatest width and height of a map, in cells.
pub const MAP_SIDE: i32 = 1024;
/// The most actors on one level.
pub const ACTORS_PER_LEVEL: usize = 10_000;
/// The most items on one level.
pub const ITEMS_PER_LEVEL: usize = 100_000;
/// The most flags that a run has set at once.
pub const MAX_FLAGS: usize = 10_000;
