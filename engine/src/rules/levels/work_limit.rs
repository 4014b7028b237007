//! The limit on the work of adding vaults and spawns to one level.

/// The work that is left, in cells and list entries read. Data has no fuel, so this is what stops a
/// level from taking for ever to make. What does not fit in it is left out.
pub struct WorkLimit {
    left: usize,
}

impl WorkLimit {
    pub fn new() -> Self {
        Self { left: 100_000_000 }
    }

    /// Takes `work` from what is left, and returns whether there was enough.
    pub fn spend(&mut self, work: usize) -> bool {
        let is_enough = self.left > work;
        self.left = self.left.saturating_sub(work);
        is_enough
    }
}
