//! The data in the wasmtime store of each instance, and the engine's way to it.

use super::abort::abort_call;
use shiver_engine::sandbox::limits::{Exceeded, MAX_MEMORY_BYTES, MAX_TABLE_ELEMENTS};
use shiver_engine::sandbox::{GuestAccess, GuestState};
use std::borrow::Cow;
use wasmtime::{Memory, ResourceLimiter, Result, StoreContextMut};

#[derive(Default)]
pub struct StoreData {
    pub guest: GuestState,
    /// It is `None` only for a module that exports none, which is refused as it loads.
    pub memory: Option<Memory>,
    pub limiter: GrowthLimiter,
}

pub struct StoreAccess<'a>(pub StoreContextMut<'a, StoreData>);

impl GuestAccess for StoreAccess<'_> {
    fn state(&mut self) -> &mut GuestState {
        &mut self.0.data_mut().guest
    }

    fn fuel(&self) -> u64 {
        self.0.get_fuel().unwrap_or(0)
    }

    fn set_fuel(&mut self, fuel: u64) {
        self.0.set_fuel(fuel).expect("the engine is set up to count fuel");
    }

    fn read(&self, ptr: usize, len: usize) -> Option<Cow<'_, [u8]>> {
        let data = self.0.data().memory?.data(&self.0);
        data.get(ptr..)?.get(..len).map(Cow::Borrowed)
    }

    fn write(&mut self, ptr: usize, bytes: &[u8]) -> Option<()> {
        self.0.data().memory?.write(&mut self.0, ptr, bytes).ok()
    }
}

/// Ends the call of a guest that grows its memory or its table past the limit.
#[derive(Default)]
pub struct GrowthLimiter;

impl ResourceLimiter for GrowthLimiter {
    fn memory_growing(&mut self, _: usize, desired: usize, _: Option<usize>) -> Result<bool> {
        if desired > MAX_MEMORY_BYTES { Err(abort_call(Exceeded::Memory)) } else { Ok(true) }
    }

    fn table_growing(&mut self, _: usize, desired: usize, _: Option<usize>) -> Result<bool> {
        if desired > MAX_TABLE_ELEMENTS { Err(abort_call(Exceeded::Table)) } else { Ok(true) }
    }
}
