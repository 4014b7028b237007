//! The limits on a running guest.

use crate::rules::CallFailure;
use crate::world::Cause;

pub const MAX_MEMORY_BYTES: usize = 64 << 20;
pub const MAX_TABLE_ELEMENTS: usize = 20_000;
/// The largest reply or query that the host reads from a guest.
pub const MAX_MESSAGE_BYTES: usize = 1 << 20;
/// The fuel for a start function. At load, it also pays for `shiver_abi` or `shiver_describe`.
pub const MAX_START_FUEL: u64 = 10_000_000;
/// How many mods keep an instance between calls. One more makes all the others start afresh.
pub const MAX_IDLE_GUESTS: usize = 12;
/// How many lines the mods may log in one command.
pub const MAX_LOG_LINES: usize = 200;

/// A limit that a guest has gone past.
#[derive(Debug, Clone, Copy)]
pub enum Exceeded {
    /// It burnt all of this much.
    Fuel(u64),
    Memory,
    Table,
    Stack,
}

impl From<Exceeded> for CallFailure {
    fn from(limit: Exceeded) -> Self {
        match limit {
            Exceeded::Fuel(fuel) => {
                Self::new(Cause::Fuel, format!("it burnt the limit of {fuel} fuel for one call"))
            }
            Exceeded::Memory => {
                Self::new(Cause::Memory, "its memory grew past the limit of 64 MiB")
            }
            Exceeded::Table => {
                let detail =
                    format!("its table grew past the limit of {MAX_TABLE_ELEMENTS} elements");
                Self::new(Cause::Memory, detail)
            }
            Exceeded::Stack => Self::new(
                Cause::Stack,
                "it recursed too deep, or put something too large on its stack",
            ),
        }
    }
}
