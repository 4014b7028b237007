//! Compiled code on disk. An entry is its SHA-256, then the code; a bad one is compiled again.

use super::inspect::inspect;
use crate::content::{Module, hex};
use crate::diagnostic::Diagnostic;
use crate::disk::read_bytes;
use sha2::{Digest, Sha256};
use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::path::Path;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, SystemTime};
use wasmtime::Engine;

/// How many entries are kept. A modder makes a new one with every build.
const ENTRIES: usize = 64;
const ENTRY_MIB: u64 = 256;
/// How long to wait for a module that is slow to compile in a way that `inspect` did not foresee.
const PATIENCE: Duration = Duration::from_secs(120);

/// The compiled form of `module`. The cache only saves time, so trouble with it is passed over.
pub fn compile(
    engine: &Engine,
    module: &Module,
    cache: Option<&Path>,
) -> Result<wasmtime::Module, Diagnostic> {
    let from_scratch = || {
        inspect(&module.bytes)?;
        let (engine, bytes) = (engine.clone(), module.bytes.clone());
        within(PATIENCE, move || wasmtime::Module::from_binary(&engine, &bytes)).map_err(|why| {
            Diagnostic::error(format!("cannot be compiled: {why}")).hint("make it smaller")
        })
    };
    let Some(folder) = cache else { return from_scratch() };
    let mut engine_hash = DefaultHasher::new();
    engine.precompile_compatibility_hash().hash(&mut engine_hash);
    let key = format!("{}-{}", module.hash, hex(&engine_hash.finish().to_be_bytes()));
    let path = folder.join(&key).with_extension("code");
    if let Some(compiled) = read(engine, &path, &key) {
        return Ok(compiled);
    }
    let compiled = from_scratch()?;
    _ = compiled.serialize().map(|code| write(folder, &path, &key, &code));
    Ok(compiled)
}

/// What `work` gives, if it does so in time. Nothing can stop the compiler, so if not it goes on
/// until it is done or the process ends.
fn within<T: Send + 'static>(
    time: Duration,
    work: impl FnOnce() -> wasmtime::Result<T> + Send + 'static,
) -> Result<T, String> {
    let (sender, receiver) = channel();
    let thread = std::thread::Builder::new().spawn(move || _ = sender.send(work()));
    thread.map_err(|error| error.to_string())?;
    match receiver.recv_timeout(time) {
        Ok(done) => done.map_err(|error| format!("{error:#}")),
        Err(RecvTimeoutError::Timeout) => {
            Err(format!("it takes over the limit of {} seconds", time.as_secs()))
        }
        Err(RecvTimeoutError::Disconnected) => Err("the compiler panicked".into()),
    }
}

/// Covers the key too, so that an entry under another's name is not taken for it.
fn checksum(key: &str, code: &[u8]) -> [u8; 32] {
    Sha256::new().chain_update(key).chain_update(code).finalize().into()
}

fn read(engine: &Engine, path: &Path, key: &str) -> Option<wasmtime::Module> {
    let entry = read_bytes(
        path,
        crate::content::SizeLimit { mebibytes: ENTRY_MIB, subject: "compiled code" },
    )
    .ok()?;
    let (_, code) = entry.split_first_chunk().filter(|(sum, code)| **sum == checksum(key, code))?;
    // So that what is in use is the last to be evicted.
    _ = File::options().append(true).open(path).and_then(|it| it.set_modified(SystemTime::now()));
    // SAFETY: the checksum shows that these are the bytes that `write` got from `serialize`. The
    // folder is the user's own, and no mod or recording can name a file in it.
    unsafe { wasmtime::Module::deserialize(engine, code) }.ok()
}

fn write(folder: &Path, path: &Path, key: &str, code: &[u8]) -> std::io::Result<()> {
    std::fs::create_dir_all(folder)?;
    // Named like an entry, so that one left by a killed process is evicted in its turn.
    let mut file = tempfile::NamedTempFile::with_suffix_in(".code", folder)?;
    file.write_all(&checksum(key, code))?;
    file.write_all(code)?;
    file.persist(path)?;

    let entries = folder
        .read_dir()?
        .flatten()
        .filter(|it| it.path().extension().is_some_and(|it| it == "code"));
    let mut dated: Vec<_> =
        entries.filter_map(|it| Some((it.metadata().ok()?.modified().ok()?, it.path()))).collect();
    dated.sort();
    // Another process may have got to one first.
    dated.iter().rev().skip(ENTRIES).for_each(|(_, old)| _ = std::fs::remove_file(old));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_that_does_not_end_is_given_up() {
        let (_sender, never) = channel::<()>();
        let given_up = within(Duration::ZERO, move || Ok(never.recv()));
        assert_eq!(given_up, Err("it takes over the limit of 0 seconds".into()));
    }
}
