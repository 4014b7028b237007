//! What a new instance holds. Copying that into a used instance is quicker than making another.

use super::added_exports::ALTERS_EXPORT;
use super::store::StoreData;
use shiver_engine::sandbox::{GuestState, START_EXPORT};
use wasmtime::{Instance, ModuleExport, Mutability, Store, Val};

/// Past this size it is quicker to have the system replace only the pages that were used.
const MAX_COPIED_BYTES: usize = 512 << 10;

pub struct FreshState {
    memory: Vec<u8>,
    globals: Vec<(ModuleExport, Val)>,
}

impl FreshState {
    /// The state of `instance`, which has not been called. It is `None` if copying would be too slow,
    /// or would not be all that a new instance gets.
    pub fn of(store: &mut Store<StoreData>, instance: Instance) -> Option<Self> {
        let module = instance.module(&*store).clone();
        let memory = store.data().memory?.data(&*store);
        let has_export = |name| module.get_export(name).is_some();
        if memory.len() > MAX_COPIED_BYTES || has_export(ALTERS_EXPORT) || has_export(START_EXPORT)
        {
            return None;
        }
        let memory = memory.to_vec();

        let mut globals = Vec::new();
        for export in module.exports() {
            if export.ty().global().is_some_and(|global| global.mutability() == Mutability::Var) {
                let value = instance.get_global(&mut *store, export.name())?.get(&mut *store);
                globals.push((module.get_export_index(export.name())?, value));
            }
        }
        Some(Self { memory, globals })
    }

    /// Makes `instance` just like a new one. That cannot be done once its memory has grown.
    pub fn restore(&self, store: &mut Store<StoreData>, instance: Instance) -> Option<()> {
        let memory = store.data().memory?.data_mut(&mut *store);
        if memory.len() != self.memory.len() {
            return None;
        }
        memory.copy_from_slice(&self.memory);
        for (export, value) in &self.globals {
            let global = instance.get_module_export(&mut *store, export)?.into_global()?;
            global.set(&mut *store, *value).ok()?;
        }
        store.data_mut().guest = GuestState::default();
        Some(())
    }
}
