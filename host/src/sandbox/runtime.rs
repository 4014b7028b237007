//! wasmtime as the runtime of the engine's sandbox.

use super::cache::{Cache, EntryKind};
use super::compiler::{Binary, compile};
use super::engine::new_engine;
use super::exports::{Exports, check_abi_export};
use super::imports::{link, new_linker};
use super::instance::{LinkedModule, read_abi};
use super::native::NativeLibrary;
use super::store::StoreData;
use crate::content::{Module, ModuleBytes};
use crate::diagnostic::{Diagnostic, Result};
use crate::patience::progress;
use crate::patience::waiting::{self, Work};
use crate::rules::QueryHandler;
use crate::threads::map_on_two_threads;
use shiver_engine::sandbox::{LUA_HOOK_EXPORT, Runtime, UnsandboxedCall, failed_to_start};
use shiver_sdk::Id;
use shiver_sdk::abi::{ABI, API, Description, View};
use shiver_sdk::wire::{decode, encode};
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;
use wasmtime::{Engine, Linker};

pub const INTERPRETER: &[u8] = include_bytes!("../../lua/interpreter.wasm");

/// Raise this whenever a module is changed in a new way before it is compiled.
const REWRITE_VERSION: u32 = 2;

/// The code of all the loaded mods.
pub type Sandbox = shiver_engine::sandbox::Sandbox<Wasmtime>;

pub struct Wasmtime {
    linker: Linker<StoreData>,
    cache: Option<Cache>,
    /// The shared libraries that run in place of some mods' modules.
    native_libraries: BTreeMap<Id, NativeLibrary>,
}

/// Compiles those of `modules` that the folder `cache` knows nothing of, and asks each which parts it holds.
pub fn new_sandbox(modules: &[Module], cache: Option<&Path>) -> Result<Sandbox> {
    let linker =
        new_engine(modules.len()).and_then(|engine| new_linker(&engine)).map_err(|error| {
            Diagnostic::error(format!("cannot start the WebAssembly engine: {error:#}"))
        })?;
    let mut native_libraries = BTreeMap::new();
    for module in modules {
        if let Some(path) = &module.native_library {
            native_libraries.insert(module.owner.clone(), NativeLibrary::load(path)?);
        }
    }
    let cache = cache.map(|folder| open_cache(folder, linker.engine()));
    let runtime = Wasmtime { linker, cache, native_libraries };
    Sandbox::new(runtime, modules, |loader, modules| {
        if modules.len() < 2 {
            return modules.iter().map(|module| loader.load(module)).collect();
        }
        let bar = progress::bar(modules.len() as u64, "Preparing the mods");
        map_on_two_threads(modules, |module| {
            let loaded = loader.load(module);
            bar.inc(1);
            loaded
        })
    })
}

fn open_cache(folder: &Path, engine: &Engine) -> Cache {
    static INTERPRETER_CHECKSUM: LazyLock<u32> = LazyLock::new(|| crc32fast::hash(INTERPRETER));

    let compiler = (engine.precompile_compatibility_hash(), REWRITE_VERSION);
    // These decide whether code loads, and what a script's parts are.
    let shiver = (env!("CARGO_PKG_VERSION"), API, *INTERPRETER_CHECKSUM);
    Cache::new(folder, (compiler, shiver))
}

impl Runtime for Wasmtime {
    type Module = LinkedModule;

    fn compile(&self, module: &Module, bytes: &ModuleBytes) -> Result<LinkedModule, Diagnostic> {
        let name = format!("the mod `{}`", module.owner);
        let binary = Binary { name: &name, bytes, is_trusted: false };
        let compiled = compile(self.linker.engine(), &binary, self.cache.as_ref())?;
        let template = link(&self.linker, &compiled)?;

        // Another ABI may have other exports, so its number is read before they are looked at.
        check_abi_export(&compiled)?;
        let abi = read_abi(&template).map_err(failed_to_start)?;
        if abi != ABI {
            let message = format!("is built for ABI {abi}, and this Shiver speaks ABI {ABI}");
            return Err(Diagnostic::error(message)
                .hint("update Shiver, or build the mod with this version's SDK"));
        }
        Ok(LinkedModule::new(template, Exports::find(&compiled)?))
    }

    fn remembered_description(&self, module: &Module) -> Option<Description> {
        decode(self.cache.as_ref()?.read(EntryKind::Description, &module.hash)?.content()).ok()
    }

    fn remember_description(&self, module: &Module, description: &Description) {
        if let Some(cache) = &self.cache {
            cache.write(EntryKind::Description, &module.hash, &encode(description));
        }
    }

    fn will_run(&self, owner: &Id) {
        waiting::note(|| Work::Running(owner.clone()));
    }

    fn interpreter(&self) -> Result<LinkedModule, Diagnostic> {
        let bytes = ModuleBytes::new(INTERPRETER);
        let binary = Binary { name: "the Lua interpreter", bytes: &bytes, is_trusted: true };
        let compiled = compile(self.linker.engine(), &binary, self.cache.as_ref())?;
        let mut exports = Exports::find(&compiled)?;
        exports.hooks.fill(compiled.get_export_index(LUA_HOOK_EXPORT));
        Ok(LinkedModule::new(link(&self.linker, &compiled)?, exports))
    }

    fn call_unsandboxed(&self, view: &View, queries: &dyn QueryHandler) -> Option<UnsandboxedCall> {
        Some(self.native_libraries.get(view.part.owner())?.call(view, queries))
    }

    fn name(&self) -> String {
        format!("wasmtime {}", wasmtime::ModuleVersionStrategy::WasmtimeVersion.as_str())
    }
}
