//! The memory that the top level of a mod's scripts has left.
//!
//! A new instance would cost far more than a turn, so a used one is made fresh by copying this back.
//! That covers all that the interpreter can change, and it never reads the rest before it writes it.

use crate::diagnostic::Diagnostic;
use crate::rules::CallFailure;
use crate::sandbox::guest::Guest;
use crate::sandbox::limits::MAX_START_FUEL;
use crate::sandbox::runtime::{GuestAccess, Instance, RunnableModule};
use crate::world::Cause;
use shiver_sdk::Text;
use std::cell::Cell;
use std::ops::Range;

/// Every turn pays to copy the state, so it cannot be as large as the memory.
const MAX_STATE_MEBIBYTES: usize = 16;

/// Past this, a fresh start is cheaper than Lua's collector, for which one unlucky hook would pay.
const MAX_GARBAGE_BYTES: usize = 256 << 10;

pub struct StartupState {
    memory_size: usize,
    /// The address of the first of `bytes`.
    start: usize,
    bytes: Vec<u8>,
    /// What the top level printed. It goes out with the mod's first call.
    logs: Cell<Vec<Text>>,
}

impl StartupState {
    /// The state of `guest`, which has just loaded a mod's scripts.
    pub fn of(mut guest: Guest<impl RunnableModule>) -> Result<Self, Diagnostic> {
        let addresses = addresses_in_use(&mut guest);
        let start = addresses.start;
        if addresses.len() > MAX_STATE_MEBIBYTES << 20 {
            let message = format!(
                "the top level of its scripts takes over the limit of {MAX_STATE_MEBIBYTES} MiB"
            );
            return Err(
                Diagnostic::error(message).hint("build large tables in the hook that needs them")
            );
        }
        let bytes =
            guest.instance.access().read(start, addresses.len()).unwrap_or_default().into_owned();
        let logs = Cell::new(guest.take_logs());
        Ok(Self { memory_size: guest.instance.memory_size(), start, bytes, logs })
    }

    /// A memory cannot shrink, and one that has grown would give its next call more room for less fuel.
    pub fn fits(&self, guest: &Guest<impl RunnableModule>) -> bool {
        guest.instance.memory_size() == self.memory_size
    }

    /// Whether the calls of this turn have left so much behind that `guest` had better start afresh.
    pub fn is_littered(&self, guest: &mut Guest<impl RunnableModule>) -> bool {
        addresses_in_use(guest).len() > self.bytes.len() + MAX_GARBAGE_BYTES
    }

    pub fn restore(&self, guest: &mut Guest<impl RunnableModule>) -> Result<(), CallFailure> {
        guest.instance.grow_memory_to(self.memory_size)?;
        let mut access = guest.instance.access();
        if access.write(self.start, &self.bytes).is_none() {
            return Err(CallFailure::new(Cause::Memory, "its scripts do not fit in its memory"));
        }
        access.state().logs = self.logs.take();
        Ok(())
    }
}

fn addresses_in_use(guest: &mut Guest<impl RunnableModule>) -> Range<usize> {
    let packed = guest.call_export("shiver_lua_state", MAX_START_FUEL).unwrap_or_default();
    (packed >> 32) as usize..packed as u32 as usize
}
