//! Finds the exports that ABI 1 asks of a module, and checks their types.

use crate::diagnostic::Diagnostic;
use shiver_engine::sandbox::START_EXPORT;
use shiver_sdk::abi::Occasion;
use wasmtime::{ExternType, FuncType, Module, ModuleExport, ValType};

pub const REBUILD_HINT: &str = "build it with the SDK's `export!`, as a `cdylib`";

/// Where a module's exports are, so that an instance need not look them up by name.
#[derive(Clone)]
pub struct Exports {
    pub memory: ModuleExport,
    /// The function `shiver_buffer`, which makes room for a view in the guest's memory.
    pub buffer: ModuleExport,
    /// The module's start function, if it has one.
    pub start: Option<ModuleExport>,
    /// The hooks that the module exports, in the order of [`Occasion::HOOKS`].
    pub hooks: [Option<ModuleExport>; Occasion::HOOKS.len()],
}

impl Exports {
    /// An error's message is worded to follow the module's name.
    pub fn find(module: &Module) -> Result<Self, Diagnostic> {
        let mut hooks = [None; Occasion::HOOKS.len()];
        for (hook, name) in hooks.iter_mut().zip(Occasion::HOOKS) {
            *hook = optional_function(module, name, 2, ValType::I64)?;
        }
        optional_function(module, "shiver_describe", 2, ValType::I64)?;
        let memory = find_memory(module).ok_or_else(|| missing_export("memory"))?;
        let buffer = required_function(module, "shiver_buffer", 1, ValType::I32)?;
        Ok(Self { memory, buffer, start: module.get_export_index(START_EXPORT), hooks })
    }
}

/// Checks `shiver_abi`, which is the one export that every ABI has.
pub fn check_abi_export(module: &Module) -> Result<(), Diagnostic> {
    required_function(module, "shiver_abi", 0, ValType::I32)?;
    Ok(())
}

fn find_memory(module: &Module) -> Option<ModuleExport> {
    let ExternType::Memory(_) = module.get_export("memory")? else {
        return None;
    };
    module.get_export_index("memory")
}

fn required_function(
    module: &Module,
    name: &str,
    param_count: usize,
    result: ValType,
) -> Result<ModuleExport, Diagnostic> {
    optional_function(module, name, param_count, result)?.ok_or_else(|| missing_export(name))
}

/// Finds the export `name`. If there is one, it must take `param_count` `i32`s and return `result`.
fn optional_function(
    module: &Module,
    name: &str,
    param_count: usize,
    result: ValType,
) -> Result<Option<ModuleExport>, Diagnostic> {
    let Some(export) = module.get_export(name) else {
        return Ok(None);
    };
    if let ExternType::Func(function) = export
        && has_signature(&function, param_count, &result)
    {
        return Ok(module.get_export_index(name));
    }
    let params = vec!["i32"; param_count].join(", ");
    Err(Diagnostic::error(format!("exports `{name}` with the wrong type"))
        .hint(format!("it must be a function ({params}) -> {result}")))
}

fn has_signature(function: &FuncType, param_count: usize, result: &ValType) -> bool {
    function.params().len() == param_count
        && function.params().all(|param| param.is_i32())
        && function.results().len() == 1
        && function.results().all(|found| ValType::eq(&found, result))
}

fn missing_export(name: &str) -> Diagnostic {
    Diagnostic::error(format!("does not export `{name}`")).hint(REBUILD_HINT)
}
