//! One instance of a module, and ABI 1's calling convention.

use super::limits::{MAX_MESSAGE_BYTES, MAX_START_FUEL};
use super::runtime::{GuestAccess, Instance, RunnableModule};
use crate::rules::{BYTES_PER_FIELD_CELL, CallFailure, CallResult, QueryHandler, field_cells};
use crate::world::Cause;
use shiver_sdk::Text;
use shiver_sdk::abi::{Description, Reply, View};
use shiver_sdk::wire::{Wire, Writer, decode};
use std::ptr::NonNull;

/// A running instance of a mod's module.
pub struct Guest<M: RunnableModule> {
    pub instance: M::Instance,
    /// The fuel that the start function took, until a call has been charged for it.
    start_fuel: u64,
}

impl<M: RunnableModule> Guest<M> {
    pub fn new(module: &M) -> Result<Self, CallFailure> {
        Ok(Self::started(module.instantiate()?))
    }

    /// A guest that is just like a new one of `module`, to which this one belongs.
    pub fn renewed(self, module: &M) -> Result<Self, CallFailure> {
        Ok(Self::started(module.renew(self.instance)?))
    }

    fn started(mut instance: M::Instance) -> Self {
        let start_fuel = MAX_START_FUEL - instance.access().fuel();
        Self { instance, start_fuel }
    }

    /// What the module says of itself in `shiver_describe`.
    pub fn describe(mut self) -> Result<Description, CallFailure> {
        self.ask("shiver_describe", MAX_START_FUEL - self.start_fuel)
    }

    /// Calls the export `name`, which has the type of a hook and takes no view.
    pub fn ask<T: Wire + Default>(&mut self, name: &str, fuel: u64) -> Result<T, CallFailure> {
        let ptr_and_len = self.call_export(name, fuel)?;
        self.read_reply(ptr_and_len, 0)
    }

    pub fn call_export(&mut self, name: &str, fuel: u64) -> Result<u64, CallFailure> {
        self.instance.access().refuel(fuel);
        self.instance.call_export(name)
    }

    /// Runs the hook that `view` is for. The view is encoded into `view_bytes`, whose capacity the
    /// caller keeps for the next call.
    pub fn call(
        &mut self,
        view: &View,
        view_bytes: &mut Vec<u8>,
        fuel: u64,
        queries: &dyn QueryHandler,
    ) -> CallResult {
        // SAFETY: only the lifetime changes, and the pointer is cleared below, before it ends.
        let queries: &'static dyn QueryHandler = unsafe { std::mem::transmute(queries) };
        self.instance.access().state().queries = Some(NonNull::from(queries));
        self.instance.access().refuel(fuel);
        let reply = self.run_hook(view, view_bytes);
        let mut access = self.instance.access();
        access.state().queries = None;
        CallResult { fuel_used: fuel - access.fuel(), reply }
    }

    /// Returns the start function's fuel the first time that it is called, and 0 after that.
    pub fn take_start_fuel(&mut self) -> u64 {
        std::mem::take(&mut self.start_fuel)
    }

    pub fn take_logs(&mut self) -> Vec<Text> {
        std::mem::take(&mut self.instance.access().state().logs)
    }

    /// Writes the view into the guest's memory, calls the hook, and reads its reply.
    fn run_hook(&mut self, view: &View, view_bytes: &mut Vec<u8>) -> Result<Reply, CallFailure> {
        let hook = view.occasion.hook_index();
        if !self.instance.has_hook(hook) {
            return Ok(Reply::default());
        }
        view_bytes.clear();
        let mut writer = Writer::new(std::mem::take(view_bytes));
        view.put(&mut writer);
        *view_bytes = writer.finish();

        let len = view_bytes.len() as u32;
        let ptr = self.instance.call_buffer(len)?;
        if self.instance.access().write(ptr as usize, view_bytes).is_none() {
            let detail =
                format!("`shiver_buffer` gave {ptr:#x} for {len} bytes, outside its memory");
            return Err(CallFailure::new(Cause::Reply, detail));
        }
        let ptr_and_len = self.instance.call_hook(hook, ptr, len)?;
        self.read_reply(ptr_and_len, BYTES_PER_FIELD_CELL * field_cells(&view.occasion))
    }

    /// Decodes the bytes that a hook pointed to. No bytes at all stand for the default. There may be
    /// `allowance` more of them than usual.
    fn read_reply<T: Wire + Default>(
        &mut self,
        ptr_and_len: u64,
        allowance: usize,
    ) -> Result<T, CallFailure> {
        let bad_reply = |detail: String| CallFailure::new(Cause::Reply, detail);
        let ptr = (ptr_and_len >> 32) as usize;
        let len = ptr_and_len as u32 as usize;
        if len == 0 {
            return Ok(T::default());
        }
        if len > MAX_MESSAGE_BYTES + allowance {
            let more =
                if allowance > 0 { format!(" and {allowance} bytes") } else { String::new() };
            return Err(bad_reply(format!(
                "its reply of {len} bytes is over the limit of 1 MiB{more}"
            )));
        }
        let access = self.instance.access();
        let Some(bytes) = access.read(ptr, len) else {
            return Err(bad_reply(format!(
                "its reply of {len} bytes at {ptr:#x} is outside its memory"
            )));
        };
        decode(&bytes).map_err(|why| bad_reply(format!("its reply cannot be read: {why}")))
    }
}
