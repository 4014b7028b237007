//! The limits on a running guest.

use super::abort::abort_call;
use crate::world::Cause;
use wasmtime::{ResourceLimiter, Result};

pub const MAX_MEMORY_BYTES: usize = 64 << 20;
pub const MAX_TABLE_ELEMENTS: usize = 20_000;
/// The largest reply or query that the host reads from a guest.
pub const MAX_MESSAGE_BYTES: usize = 1 << 20;
/// The native stack for one call. Nine calls can be nested, and must fit a thread of 2 MiB.
/// How many of a guest's functions it holds depends on how they were compiled.
pub const MAX_STACK_BYTES: usize = 160 << 10;
/// The fuel for a start function. At load, it also pays for `shiver_abi` or `shiver_describe`.
pub const MAX_START_FUEL: u64 = 10_000_000;
/// How many mods keep an instance between calls. One more makes all the others start afresh.
pub const MAX_IDLE_GUESTS: usize = 12;
/// How many lines the mods may log in one command.
pub const MAX_LOG_LINES: usize = 200;

/// Ends the call of a guest that grows its memory or its table past the limit.
#[derive(Default)]
pub struct GrowthLimiter;

impl ResourceLimiter for GrowthLimiter {
    fn memory_growing(&mut self, _: usize, desired: usize, _: Option<usize>) -> Result<bool> {
        if desired > MAX_MEMORY_BYTES {
            return Err(abort_call(Cause::Memory, "its memory grew past the limit of 64 MiB"));
        }
        Ok(true)
    }

    fn table_growing(&mut self, _: usize, desired: usize, _: Option<usize>) -> Result<bool> {
        if desired > MAX_TABLE_ELEMENTS {
            let detail = format!("its table grew past the limit of {MAX_TABLE_ELEMENTS} elements");
            return Err(abort_call(Cause::Memory, detail));
        }
        Ok(true)
    }
}
