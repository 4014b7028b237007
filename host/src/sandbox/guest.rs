//! One instance of a module, and ABI 1's calling convention.

use super::abort::abort_call;
use super::exports::Exports;
use super::failure::classify;
use super::limits::{MAX_MESSAGE_BYTES, MAX_START_FUEL};
use super::start_function::START_EXPORT;
use super::state::GuestState;
use crate::rules::{CallFailure, CallResult, QueryHandler};
use crate::world::Cause;
use shiver_sdk::Text;
use shiver_sdk::abi::{Description, Occasion, Reply, View};
use shiver_sdk::wire::{Wire, Writer, decode};
use std::ptr::NonNull;
use wasmtime::{Extern, Instance, InstancePre, Memory, ModuleExport, Result, Store, TypedFunc};

/// Takes the address and length of a view. It returns the address of its reply in the high 32 bits,
/// and the reply's length in the low 32.
type HookFunction = TypedFunc<(u32, u32), u64>;

/// A running instance of a mod's module.
pub struct Guest {
    store: Store<GuestState>,
    instance: Instance,
    memory: Memory,
    /// Takes the length of a view, and returns the address at which to write it.
    buffer: TypedFunc<u32, u32>,
    /// In the order of [`Occasion::HOOKS`].
    hooks: [HookSlot; Occasion::HOOKS.len()],
    /// The fuel that the start function took, until a call has been charged for it.
    start_fuel: u64,
}

struct HookSlot {
    /// `None` if the module does not have this hook.
    export: Option<ModuleExport>,
    /// It is looked up when the hook is first called.
    function: Option<HookFunction>,
}

impl Guest {
    /// Calls `shiver_abi` in an instance of its own.
    pub fn read_abi(template: &InstancePre<GuestState>) -> Result<i32, CallFailure> {
        let start_export = template.module().get_export_index(START_EXPORT);
        let (_, abi) = start(template, start_export, |store, instance| {
            instance.get_typed_func::<(), i32>(&mut *store, "shiver_abi")?.call(store, ())
        })?;
        Ok(abi)
    }

    pub fn new(template: &InstancePre<GuestState>, exports: &Exports) -> Result<Self, CallFailure> {
        let (mut store, (instance, memory, buffer)) =
            start(template, exports.start, |store, instance| {
                let memory = exported_memory(store, instance, &exports.memory)?;
                let buffer = exported_function(store, instance, &exports.buffer)?;
                Ok((instance, memory, buffer))
            })?;
        store.data_mut().memory = Some(memory);
        let start_fuel = MAX_START_FUEL - store.get_fuel().unwrap_or(0);
        let hooks = exports.hooks.map(|export| HookSlot { export, function: None });
        Ok(Self { store, instance, memory, buffer, hooks, start_fuel })
    }

    /// What the module says of itself, if it has `shiver_describe`.
    pub fn describe(mut self) -> Result<Option<Description>, CallFailure> {
        if self.instance.get_func(&mut self.store, "shiver_describe").is_none() {
            return Ok(None);
        }
        let fuel = MAX_START_FUEL - self.start_fuel;
        self.ask("shiver_describe", fuel).map(Some)
    }

    /// Calls the export `name`, which has the type of a hook and takes no view.
    pub fn ask<T: Wire + Default>(&mut self, name: &str, fuel: u64) -> Result<T, CallFailure> {
        let answer =
            self.call_export(name, fuel).and_then(|ptr_and_len| self.read_reply(ptr_and_len));
        answer.map_err(|error| classify(&error, &mut self.store, fuel))
    }

    pub fn call_export(&mut self, name: &str, fuel: u64) -> Result<u64> {
        self.store.set_fuel(fuel)?;
        let function: HookFunction = self.instance.get_typed_func(&mut self.store, name)?;
        function.call(&mut self.store, (0, 0))
    }

    pub fn state(&mut self) -> &mut GuestState {
        self.store.data_mut()
    }

    pub fn memory(&self) -> &[u8] {
        self.memory.data(&self.store)
    }

    /// Its memory, which first grows to `size` bytes if it is smaller.
    pub fn memory_of_size(&mut self, size: usize) -> Result<&mut [u8]> {
        let missing = size.saturating_sub(self.memory().len()) as u64;
        if missing > 0 {
            let pages = missing.div_ceil(self.memory.page_size(&self.store));
            self.memory.grow(&mut self.store, pages)?;
        }
        Ok(self.memory.data_mut(&mut self.store))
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
        self.store.data_mut().queries = Some(NonNull::from(queries));
        let reply = self.run_hook(view, view_bytes, fuel);
        self.store.data_mut().queries = None;
        CallResult {
            fuel_used: fuel - self.store.get_fuel().unwrap_or(0),
            reply: reply.map_err(|error| classify(&error, &mut self.store, fuel)),
        }
    }

    /// Returns the start function's fuel the first time that it is called, and 0 after that.
    pub fn take_start_fuel(&mut self) -> u64 {
        std::mem::take(&mut self.start_fuel)
    }

    pub fn take_logs(&mut self) -> impl Iterator<Item = Text> {
        self.store.data_mut().logs.drain(..)
    }

    /// Writes the view into the guest's memory, calls the hook, and reads its reply.
    fn run_hook(&mut self, view: &View, view_bytes: &mut Vec<u8>, fuel: u64) -> Result<Reply> {
        self.store.set_fuel(fuel)?;
        let slot = &mut self.hooks[view.occasion.hook_index()];
        let Some(export) = &slot.export else {
            return Ok(Reply::default());
        };
        let hook = match &mut slot.function {
            Some(hook) => hook,
            empty => empty.insert(exported_function(&mut self.store, self.instance, export)?),
        };

        view_bytes.clear();
        let mut writer = Writer::new(std::mem::take(view_bytes));
        view.put(&mut writer);
        *view_bytes = writer.finish();

        let len = view_bytes.len() as u32;
        let ptr = self.buffer.call(&mut self.store, len)?;
        if self.memory.write(&mut self.store, ptr as usize, view_bytes).is_err() {
            let detail =
                format!("`shiver_buffer` gave {ptr:#x} for {len} bytes, outside its memory");
            return Err(abort_call(Cause::Reply, detail));
        }
        let ptr_and_len = hook.call(&mut self.store, (ptr, len))?;
        self.read_reply(ptr_and_len)
    }

    /// Decodes the bytes that a [`HookFunction`] pointed to. No bytes at all stand for the default.
    fn read_reply<T: Wire + Default>(&self, ptr_and_len: u64) -> Result<T> {
        let ptr = (ptr_and_len >> 32) as usize;
        let len = ptr_and_len as u32 as usize;
        if len == 0 {
            return Ok(T::default());
        }
        if len > MAX_MESSAGE_BYTES {
            let detail = format!("its reply of {len} bytes is over the limit of 1 MiB");
            return Err(abort_call(Cause::Reply, detail));
        }
        let data = self.memory.data(&self.store);
        let Some(bytes) = data.get(ptr..).and_then(|rest| rest.get(..len)) else {
            let detail = format!("its reply of {len} bytes at {ptr:#x} is outside its memory");
            return Err(abort_call(Cause::Reply, detail));
        };
        decode(bytes)
            .map_err(|why| abort_call(Cause::Reply, format!("its reply cannot be read: {why}")))
    }
}

/// Instantiates `template` in a new store. Its start function and then `prepare` share
/// [`MAX_START_FUEL`].
fn start<T>(
    template: &InstancePre<GuestState>,
    start_export: Option<ModuleExport>,
    prepare: impl FnOnce(&mut Store<GuestState>, Instance) -> Result<T>,
) -> Result<(Store<GuestState>, T), CallFailure> {
    let mut store = Store::new(template.module().engine(), GuestState::default());
    store.limiter(|state| &mut state.limiter);
    let run = |store: &mut Store<GuestState>| {
        // Making the instance runs none of the module's code, and is not charged to it.
        store.set_fuel(u64::MAX)?;
        let instance = template.instantiate(&mut *store)?;
        store.set_fuel(MAX_START_FUEL)?;
        if let Some(export) = &start_export {
            exported_function::<(), ()>(store, instance, export)?.call(&mut *store, ())?;
        }
        prepare(store, instance)
    };
    match run(&mut store) {
        Ok(prepared) => Ok((store, prepared)),
        Err(error) => Err(classify(&error, &mut store, MAX_START_FUEL)),
    }
}

fn exported_memory(
    store: &mut Store<GuestState>,
    instance: Instance,
    export: &ModuleExport,
) -> Result<Memory> {
    let memory = instance.get_module_export(store, export).and_then(Extern::into_memory);
    memory.ok_or_else(|| wasmtime::format_err!("the memory is missing"))
}

fn exported_function<P: wasmtime::WasmParams, R: wasmtime::WasmResults>(
    store: &mut Store<GuestState>,
    instance: Instance,
    export: &ModuleExport,
) -> Result<TypedFunc<P, R>> {
    let function = instance.get_module_export(&mut *store, export).and_then(Extern::into_func);
    function.ok_or_else(|| wasmtime::format_err!("an export is missing"))?.typed(store)
}
