//! The ways in which an actor can move.

/// A set of ways to move, with one bit for each. Bit 0 is walking.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Gait(pub u8);

impl Gait {
    /// The gait of an actor that can only walk.
    pub const WALK: Self = Self(1);
}
