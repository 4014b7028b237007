//! The limits on a field's behaviours, which grow with the number of cells that the field covers.

use shiver_sdk::abi::Occasion;

/// The behaviours of a field that covers more cells than this are not called, since its cells and their
/// changes would not fit a module's memory. It fades until it is small enough.
pub const MAX_FIELD_CELLS: usize = 150_000;

/// What each cell adds to the limits on a call, and to those on its mod's turn.
pub const FUEL_PER_FIELD_CELL: u64 = 50_000;
pub const EFFECTS_PER_FIELD_CELL: usize = 2;
pub const BYTES_PER_FIELD_CELL: usize = 64;

/// How many cells the field covers, if `occasion` is a field's turn, and otherwise 0.
pub fn field_cells(occasion: &Occasion) -> usize {
    if let Occasion::Field(cells) = occasion { cells.len().min(MAX_FIELD_CELLS) } else { 0 }
}
