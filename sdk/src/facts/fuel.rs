//! Counts the fuel that a hook pays for the host's work on its queries.

const FUEL_PER_CELL: u64 = 8;
const FUEL_PER_OBJECT: u64 = 200;

/// The fuel that answering has cost so far. It depends only on the world and the query.
#[derive(Default)]
pub struct FuelSpent(pub u64);

impl FuelSpent {
    /// Charges for looking at `count` cells.
    pub(super) fn charge_cells(&mut self, count: usize) {
        self.0 += count as u64 * FUEL_PER_CELL;
    }

    /// Charges for handling `count` actors, items, definitions or other results.
    pub(super) fn charge_objects(&mut self, count: usize) {
        self.0 += count as u64 * FUEL_PER_OBJECT;
    }
}
