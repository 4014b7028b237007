//! One instance of a module, and ABI 1's calling convention.

use super::engine::REPLY_BYTES;
use super::failure::{Stop, classify};
use super::imports::Session;
use super::program::Program;
use crate::rules::{CallFailure, CallResult, QueryHandler};
use crate::world::Cause;
use shiver_sdk::Text;
use shiver_sdk::abi::{Description, Occasion, Reply, View};
use shiver_sdk::wire::{Wire, Writer, decode};
use std::ptr::NonNull;
use wasmtime::{Instance, InstancePre, Memory, ModuleExport, Result, Store, TypedFunc};

/// Fuel for a module's start function, and for each question put to it at load.
pub const START_FUEL: u64 = 10_000_000;

type Hook = TypedFunc<(u32, u32), u64>;

pub struct Guest {
    store: Store<Session>,
    instance: Instance,
    memory: Memory,
    buffer: TypedFunc<u32, u32>,
    /// Each hook's export, and the function once it has been called.
    hooks: [(Option<ModuleExport>, Option<Hook>); Occasion::HOOKS.len()],
    start_fuel: u64,
}

/// Instantiates `template` and does `next`, all on the fuel for starting.
fn start<T>(
    template: &InstancePre<Session>,
    next: impl FnOnce(&mut Store<Session>, Instance) -> Result<T>,
) -> Result<(Store<Session>, T), CallFailure> {
    let mut store = Store::new(template.module().engine(), Session::default());
    store.limiter(|session| &mut session.limits);
    let instance = store.set_fuel(START_FUEL).and_then(|()| template.instantiate(&mut store));
    match instance.and_then(|instance| next(&mut store, instance)) {
        Ok(value) => Ok((store, value)),
        Err(error) => Err(classify(&error, &mut store, START_FUEL)),
    }
}

fn function<P: wasmtime::WasmParams, R: wasmtime::WasmResults>(
    store: &mut Store<Session>,
    instance: Instance,
    export: &ModuleExport,
) -> Result<TypedFunc<P, R>> {
    let function =
        instance.get_module_export(&mut *store, export).and_then(|export| export.into_func());
    function.ok_or_else(|| wasmtime::format_err!("an export is missing"))?.typed(store)
}

impl Guest {
    /// What the module's `shiver_abi` returns.
    pub fn abi(template: &InstancePre<Session>) -> Result<i32, CallFailure> {
        let ask = |store: &mut Store<Session>, instance: Instance| {
            instance.get_typed_func::<(), i32>(&mut *store, "shiver_abi")?.call(store, ())
        };
        start(template, ask).map(|(_, abi)| abi)
    }

    pub fn new(program: &Program) -> Result<Self, CallFailure> {
        let (mut store, (instance, memory, buffer)) =
            start(&program.template, |store, instance| {
                let memory = instance
                    .get_module_export(&mut *store, &program.memory)
                    .and_then(|it| it.into_memory());
                let memory =
                    memory.ok_or_else(|| wasmtime::format_err!("the memory is missing"))?;
                Ok((instance, memory, function(store, instance, &program.buffer)?))
            })?;
        store.data_mut().memory = Some(memory);
        let start_fuel = START_FUEL - store.get_fuel().unwrap_or(0);
        Ok(Self {
            store,
            instance,
            memory,
            buffer,
            hooks: program.hooks.map(|export| (export, None)),
            start_fuel,
        })
    }

    /// What the module says of itself, if it has `shiver_describe`.
    pub fn describe(mut self) -> Result<Option<Description>, CallFailure> {
        let Ok(describe) = self.instance.get_typed_func(&mut self.store, "shiver_describe") else {
            return Ok(None);
        };
        let described =
            Hook::call(&describe, &mut self.store, (0, 0)).and_then(|place| self.read(place));
        described.map(Some).map_err(|error| classify(&error, &mut self.store, START_FUEL))
    }

    /// Runs the hook that `view` is for; `scratch` is for its bytes.
    pub fn call(
        &mut self,
        view: &View,
        scratch: &mut Vec<u8>,
        fuel: u64,
        queries: &dyn QueryHandler,
    ) -> CallResult {
        // SAFETY: only the lifetime changes, and the pointer is cleared below, before it ends.
        let queries: &'static dyn QueryHandler = unsafe { std::mem::transmute(queries) };
        self.store.data_mut().queries = Some(NonNull::from(queries));
        let reply = self.store.set_fuel(fuel).and_then(|()| self.exchange(view, scratch));
        self.store.data_mut().queries = None;
        CallResult {
            fuel_used: fuel - self.store.get_fuel().unwrap_or(0),
            reply: reply.map_err(|error| classify(&error, &mut self.store, fuel)),
        }
    }

    /// The fuel that starting took, the first time that it is asked for.
    pub fn take_start_fuel(&mut self) -> u64 {
        std::mem::take(&mut self.start_fuel)
    }

    pub fn take_logs(&mut self) -> impl Iterator<Item = Text> {
        self.store.data_mut().logs.drain(..)
    }

    fn exchange(&mut self, view: &View, scratch: &mut Vec<u8>) -> Result<Reply> {
        let (Some(export), known) = &mut self.hooks[view.occasion.hook_index()] else {
            return Ok(Reply::default());
        };
        let hook = match known {
            Some(hook) => hook,
            None => known.insert(function(&mut self.store, self.instance, export)?),
        };
        scratch.clear();
        let mut out = Writer::new(std::mem::take(scratch));
        view.put(&mut out);
        *scratch = out.finish();
        let len = scratch.len() as u32;
        let ptr = self.buffer.call(&mut self.store, len)?;
        if self.memory.write(&mut self.store, ptr as usize, scratch).is_err() {
            Stop::raise(
                Cause::Reply,
                format!("`shiver_buffer` gave {ptr:#x} for {len} bytes, outside its memory"),
            )?;
        }
        let place = hook.call(&mut self.store, (ptr, len))?;
        self.read(place)
    }

    fn read<T: Wire + Default>(&self, place: u64) -> Result<T> {
        let (ptr, len) = ((place >> 32) as usize, place as u32 as usize);
        let bytes = self.memory.data(&self.store).get(ptr..).and_then(|rest| rest.get(..len));
        let reply = match bytes {
            _ if len == 0 => Ok(T::default()),
            _ if len > REPLY_BYTES => {
                Err(format!("its reply of {len} bytes is over the limit of 1 MiB"))
            }
            None => Err(format!("its reply of {len} bytes at {ptr:#x} is outside its memory")),
            Some(bytes) => decode(bytes).map_err(|why| format!("its reply cannot be read: {why}")),
        };
        Ok(reply.map_err(|why| Stop(Cause::Reply, why))?)
    }
}
