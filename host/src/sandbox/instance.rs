//! A compiled module and its instances, as the engine's sandbox uses them.

use super::exports::Exports;
use super::failure::classify;
use super::fresh_state::FreshState;
use super::store::{StoreAccess, StoreData};
use crate::rules::CallFailure;
use crate::world::Cause;
use shiver_engine::sandbox::limits::MAX_START_FUEL;
use shiver_engine::sandbox::{GuestAccess, Instance, RunnableModule, START_EXPORT};
use shiver_sdk::abi::Occasion;
use std::sync::{Arc, OnceLock};
use wasmtime::{AsContextMut, Extern, InstancePre, Memory, ModuleExport, Result, Store, TypedFunc};

type HookFunction = TypedFunc<(u32, u32), u64>;

#[derive(Clone)]
pub struct LinkedModule {
    /// The module with its imports resolved, from which instances are made.
    template: InstancePre<StoreData>,
    exports: Exports,
    /// It is taken when an instance is first renewed.
    fresh_state: Arc<OnceLock<Option<FreshState>>>,
}

impl LinkedModule {
    pub fn new(template: InstancePre<StoreData>, exports: Exports) -> Self {
        Self { template, exports, fresh_state: Arc::default() }
    }
}

pub struct WasmtimeInstance {
    store: Store<StoreData>,
    instance: wasmtime::Instance,
    memory: Memory,
    buffer: TypedFunc<u32, u32>,
    /// In the order of [`Occasion::HOOKS`]. They are boxed, since an instance is moved for each call.
    hooks: Box<[HookSlot; Occasion::HOOKS.len()]>,
}

struct HookSlot {
    /// `None` if the module does not have this hook.
    export: Option<ModuleExport>,
    /// It is looked up when the hook is first called.
    function: Option<HookFunction>,
}

impl RunnableModule for LinkedModule {
    type Instance = WasmtimeInstance;

    fn has_hook(&self, index: usize) -> bool {
        self.exports.hooks[index].is_some()
    }

    fn has_export(&self, name: &str) -> bool {
        self.template.module().get_export(name).is_some()
    }

    fn instantiate(&self) -> Result<WasmtimeInstance, CallFailure> {
        let exports = &self.exports;
        let (store, (instance, memory, buffer)) =
            start(&self.template, Some(exports.memory), exports.start, |store, instance| {
                let memory = store.data().memory.ok_or_else(missing_export)?;
                Ok((instance, memory, exported_function(store, instance, Some(exports.buffer))?))
            })?;
        let hooks = Box::new(exports.hooks.map(|export| HookSlot { export, function: None }));
        Ok(WasmtimeInstance { store, instance, memory, buffer, hooks })
    }

    fn renew(&self, mut used: WasmtimeInstance) -> Result<WasmtimeInstance, CallFailure> {
        if let Some(Some(state)) = self.fresh_state.get()
            && state.restore(&mut used.store, used.instance).is_some()
        {
            used.access().refuel(MAX_START_FUEL);
            return Ok(used);
        }
        drop(used);
        let mut new = self.instantiate()?;
        self.fresh_state.get_or_init(|| FreshState::of(&mut new.store, new.instance));
        Ok(new)
    }
}

impl WasmtimeInstance {
    fn run_hook(&mut self, index: usize, ptr: u32, len: u32) -> Result<u64> {
        let slot = &mut self.hooks[index];
        let hook = match &mut slot.function {
            Some(hook) => hook,
            empty => empty.insert(exported_function(&mut self.store, self.instance, slot.export)?),
        };
        hook.call(&mut self.store, (ptr, len))
    }
}

impl Instance for WasmtimeInstance {
    fn access(&mut self) -> impl GuestAccess {
        StoreAccess(self.store.as_context_mut())
    }

    fn call_buffer(&mut self, len: u32) -> Result<u32, CallFailure> {
        self.buffer.call(&mut self.store, len).map_err(|error| classify(&error, &mut self.store))
    }

    fn call_hook(&mut self, index: usize, ptr: u32, len: u32) -> Result<u64, CallFailure> {
        self.run_hook(index, ptr, len).map_err(|error| classify(&error, &mut self.store))
    }

    fn call_export(&mut self, name: &str) -> Result<u64, CallFailure> {
        let function = self.instance.get_typed_func::<(u32, u32), u64>(&mut self.store, name);
        let result = function.and_then(|function| function.call(&mut self.store, (0, 0)));
        result.map_err(|error| classify(&error, &mut self.store))
    }

    fn has_hook(&self, index: usize) -> bool {
        self.hooks[index].export.is_some()
    }

    fn memory_size(&self) -> usize {
        self.memory.data_size(&self.store)
    }

    fn grow_memory_to(&mut self, size: usize) -> Result<(), CallFailure> {
        let missing = size.saturating_sub(self.memory_size()) as u64;
        if missing > 0 {
            let pages = missing.div_ceil(self.memory.page_size(&self.store));
            let grown = self.memory.grow(&mut self.store, pages);
            grown.map_err(|error| CallFailure::new(Cause::Memory, format!("{error:#}")))?;
        }
        Ok(())
    }
}

/// Calls `shiver_abi` in an instance of its own.
pub fn read_abi(template: &InstancePre<StoreData>) -> Result<i32, CallFailure> {
    let [memory, start_export] =
        ["memory", START_EXPORT].map(|name| template.module().get_export_index(name));
    let (_, abi) = start(template, memory, start_export, |store, instance| {
        instance.get_typed_func::<(), i32>(&mut *store, "shiver_abi")?.call(store, ())
    })?;
    Ok(abi)
}

/// Instantiates `template` in a new store. Its start function and then `prepare` share
/// [`MAX_START_FUEL`].
fn start<T>(
    template: &InstancePre<StoreData>,
    memory_export: Option<ModuleExport>,
    start_export: Option<ModuleExport>,
    prepare: impl FnOnce(&mut Store<StoreData>, wasmtime::Instance) -> Result<T>,
) -> Result<(Store<StoreData>, T), CallFailure> {
    let mut store = Store::new(template.module().engine(), StoreData::default());
    store.limiter(|data| &mut data.limiter);
    let run = |store: &mut Store<StoreData>| {
        // Making the instance runs none of the module's code, and is not charged to it.
        store.set_fuel(u64::MAX)?;
        let instance = template.instantiate(&mut *store)?;
        let memory =
            memory_export.and_then(|export| instance.get_module_export(&mut *store, &export));
        store.data_mut().memory = memory.and_then(Extern::into_memory);
        StoreAccess(store.as_context_mut()).refuel(MAX_START_FUEL);
        if start_export.is_some() {
            exported_function::<(), ()>(store, instance, start_export)?.call(&mut *store, ())?;
        }
        prepare(store, instance)
    };
    match run(&mut store) {
        Ok(prepared) => Ok((store, prepared)),
        Err(error) => Err(classify(&error, &mut store)),
    }
}

fn exported_function<P: wasmtime::WasmParams, R: wasmtime::WasmResults>(
    store: &mut Store<StoreData>,
    instance: wasmtime::Instance,
    export: Option<ModuleExport>,
) -> Result<TypedFunc<P, R>> {
    let found = export.and_then(|export| instance.get_module_export(&mut *store, &export));
    found.and_then(Extern::into_func).ok_or_else(missing_export)?.typed(store)
}

fn missing_export() -> wasmtime::Error {
    wasmtime::format_err!("an export is missing")
}
