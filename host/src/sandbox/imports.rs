//! Links a module to the functions that the engine's sandbox offers it.

use super::abort::abort_call;
use super::exports::REBUILD_HINT;
use super::store::{StoreAccess, StoreData};
use crate::diagnostic::Diagnostic;
use shiver_engine::sandbox::imports;
use wasmtime::{AsContextMut, Caller, Engine, InstancePre, Linker, Result};

pub fn new_linker(engine: &Engine) -> Result<Linker<StoreData>> {
    let mut linker = Linker::new(engine);
    macro_rules! link {
        ($name:ident($($argument:ident),*)) => {
            let function = |mut caller: Caller<StoreData>, $($argument: u32),*| {
                let mut guest = StoreAccess(caller.as_context_mut());
                imports::$name(&mut guest, $($argument),*).map_err(abort_call)
            };
            linker.func_wrap("shiver", stringify!($name), function)?;
        };
    }
    link!(query(ptr, len));
    link!(answer(ptr));
    link!(log(ptr, len));
    link!(panic(ptr, len));
    // `inspect` refuses any mod that imports this.
    link!(read_script(path_ptr, path_len, offset, ptr, room));
    Ok(linker)
}

/// Resolves the imports of `compiled`. An error's message is worded to follow the module's name.
pub fn link(
    linker: &Linker<StoreData>,
    compiled: &wasmtime::Module,
) -> Result<InstancePre<StoreData>, Diagnostic> {
    // wasmtime keeps a memory's first state in a file of its own, and the system can refuse that.
    compiled.initialize_copy_on_write_image().map_err(|error| {
        Diagnostic::error(format!("cannot be given its memory: {error:#}"))
            .hint("the mod is not at fault: see whether `ulimit` caps the size or number of files")
    })?;
    linker.instantiate_pre(compiled).map_err(|error| {
        Diagnostic::error(format!("has an import of the wrong type: {error:#}")).hint(REBUILD_HINT)
    })
}
