//! Compiles modules, and keeps the compiled code on disk.
//!
//! A cache entry is a SHA-256 checksum followed by the code. A bad entry is compiled again.

use super::inspect::inspect;
use super::start_function::export_start_function;
use crate::content::{SizeLimit, hex};
use crate::diagnostic::Diagnostic;
use crate::disk::read_bytes;
use sha2::{Digest, Sha256};
use std::borrow::Cow;
use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::path::Path;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, SystemTime};
use wasmtime::Engine;

/// How many entries are kept. A modder makes a new one with every build.
const MAX_ENTRIES: usize = 64;
const MAX_ENTRY_SIZE: SizeLimit = SizeLimit { mebibytes: 256, subject: "compiled code" };
/// Raise this whenever a module is changed in a new way before it is compiled.
const REWRITE_VERSION: u32 = 1;
/// How long to wait for a module that is slow to compile in a way that `inspect` did not foresee.
const MAX_COMPILE_TIME: Duration = Duration::from_secs(120);

/// A module as it is before it is compiled.
pub struct Binary<'a> {
    pub bytes: &'a Cow<'static, [u8]>,
    /// The SHA-256 of the bytes, in hex.
    pub hash: &'a str,
    /// Whether it comes with Shiver, and so needs no inspection.
    pub is_trusted: bool,
}

/// The compiled form of `module`. The cache only saves time, so trouble with it is ignored.
pub fn compile(
    engine: &Engine,
    module: &Binary,
    cache: Option<&Path>,
) -> Result<wasmtime::Module, Diagnostic> {
    let Some(folder) = cache else {
        return compile_uncached(engine, module);
    };
    let key = entry_key(engine, module);
    let path = folder.join(&key).with_extension("code");
    if let Some(compiled) = read_entry(engine, &path, &key) {
        return Ok(compiled);
    }
    let compiled = compile_uncached(engine, module)?;
    if let Ok(code) = compiled.serialize()
        && write_entry(folder, &path, &key, &code).is_ok()
    {
        _ = evict_oldest_entries(folder);
    }
    Ok(compiled)
}

fn compile_uncached(engine: &Engine, module: &Binary) -> Result<wasmtime::Module, Diagnostic> {
    if !module.is_trusted {
        inspect(module.bytes)?;
    }
    let engine = engine.clone();
    let bytes = module.bytes.clone();
    let compile = move || wasmtime::Module::from_binary(&engine, &export_start_function(&bytes)?);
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

/// Names an entry after the module and after all that decides how it is compiled.
fn entry_key(engine: &Engine, module: &Binary) -> String {
    let mut engine_hash = DefaultHasher::new();
    engine.precompile_compatibility_hash().hash(&mut engine_hash);
    REWRITE_VERSION.hash(&mut engine_hash);
    format!("{}-{}", module.hash, hex(&engine_hash.finish().to_be_bytes()))
}

/// The checksum covers the key too, so that an entry under another entry's name is refused.
fn checksum(key: &str, code: &[u8]) -> [u8; 32] {
    Sha256::new().chain_update(key).chain_update(code).finalize().into()
}

fn read_entry(engine: &Engine, path: &Path, key: &str) -> Option<wasmtime::Module> {
    let entry = read_bytes(path, MAX_ENTRY_SIZE).ok()?;
    let (stored_checksum, code) = entry.split_first_chunk()?;
    if *stored_checksum != checksum(key, code) {
        return None;
    }
    // A new date makes an entry that is in use the last to be evicted.
    if let Ok(file) = File::options().append(true).open(path) {
        _ = file.set_modified(SystemTime::now());
    }
    // SAFETY: the checksum shows that these are the bytes that `write_entry` got from `serialize`.
    // The folder is the user's own, and no mod or recording can name a file in it.
    unsafe { wasmtime::Module::deserialize(engine, code) }.ok()
}

fn write_entry(folder: &Path, path: &Path, key: &str, code: &[u8]) -> std::io::Result<()> {
    std::fs::create_dir_all(folder)?;
    // The file is named like an entry, so that one left by a killed process is evicted in its turn.
    let mut file = tempfile::NamedTempFile::with_suffix_in(".code", folder)?;
    file.write_all(&checksum(key, code))?;
    file.write_all(code)?;
    file.persist(path)?;
    Ok(())
}

fn evict_oldest_entries(folder: &Path) -> std::io::Result<()> {
    let mut paths_by_date = Vec::new();
    for file in folder.read_dir()?.flatten() {
        let path = file.path();
        if path.extension().is_some_and(|extension| extension == "code")
            && let Ok(metadata) = file.metadata()
            && let Ok(modified) = metadata.modified()
        {
            paths_by_date.push((modified, path));
        }
    }
    paths_by_date.sort();
    for (_, path) in paths_by_date.iter().rev().skip(MAX_ENTRIES) {
        // Another process may have removed it first.
        _ = std::fs::remove_file(path);
    }
    Ok(())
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
