//! Compiles a module, or takes its compiled code from the cache.

use super::added_exports::{export_start_function, export_state};
use super::cache::{Cache, EntryKind};
use super::inspect::inspect;
use crate::content::ModuleBytes;
use crate::diagnostic::Diagnostic;
use crate::patience::progress;
use crate::patience::waiting::{self, Work};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;
use wasmtime::Engine;

/// How long to wait for a module that is slow to compile in a way that `inspect` did not foresee.
const MAX_COMPILE_TIME: Duration = Duration::from_secs(120);

/// A module as it is before it is compiled.
pub struct Binary<'a> {
    /// What the user is told that it is.
    pub name: &'a str,
    pub bytes: &'a ModuleBytes,
    /// Whether it comes with Shiver, and so needs no inspection.
    pub is_trusted: bool,
}

pub fn compile(
    engine: &Engine,
    module: &Binary,
    cache: Option<&Cache>,
) -> Result<wasmtime::Module, Diagnostic> {
    if let Some(entry) = cache.and_then(|cache| cache.read(EntryKind::Code, module.bytes.hash()))
        // SAFETY: the cache's checksum shows that these are the bytes that `serialize` gave below. Its
        // folder is the user's own, and no mod or recording can name a file in it.
        && let Ok(compiled) = unsafe { wasmtime::Module::deserialize(engine, entry.content()) }
    {
        return Ok(compiled);
    }
    let compiled = compile_uncached(engine, module)?;
    if let Some(cache) = cache
        && let Ok(code) = compiled.serialize()
    {
        cache.write(EntryKind::Code, module.bytes.hash(), &code);
    }
    Ok(compiled)
}

fn compile_uncached(engine: &Engine, module: &Binary) -> Result<wasmtime::Module, Diagnostic> {
    if !module.is_trusted {
        inspect(module.bytes)?;
    }
    let _spinner = progress::spinner(format!("Compiling {}, which is done only once", module.name));
    waiting::note(|| Work::Compiling(module.name.into()));
    let engine = engine.clone();
    let bytes = module.bytes.clone();
    let compile = move || {
        wasmtime::Module::from_binary(&engine, &export_state(&export_start_function(&bytes)?)?)
    };
    run_with_timeout(MAX_COMPILE_TIME, compile).map_err(|why| {
        Diagnostic::error(format!("cannot be compiled: {why}")).hint("make it smaller")
    })
}

/// Runs `work` on another thread, and gives up on it after `timeout`. Nothing can stop the
/// compiler, so it then goes on until it is done or the process ends.
fn run_with_timeout<T: Send + 'static>(
    timeout: Duration,
    work: impl FnOnce() -> wasmtime::Result<T> + Send + 'static,
) -> Result<T, String> {
    let (sender, receiver) = channel();
    let thread = std::thread::Builder::new().spawn(move || _ = sender.send(work()));
    thread.map_err(|error| error.to_string())?;
    match receiver.recv_timeout(timeout) {
        Ok(result) => result.map_err(|error| format!("{error:#}")),
        Err(RecvTimeoutError::Timeout) => {
            Err(format!("it takes over the limit of {} seconds", timeout.as_secs()))
        }
        Err(RecvTimeoutError::Disconnected) => Err("the compiler panicked".into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_that_does_not_end_is_given_up() {
        let (_sender, never) = channel::<()>();
        let given_up = run_with_timeout(Duration::ZERO, move || Ok(never.recv()));
        assert_eq!(given_up, Err("it takes over the limit of 0 seconds".into()));
    }
}
