//! Compiled code on disk. An entry is its SHA-256, then the code; a bad one is compiled again.

use super::inspect::inspect;
use crate::content::{Module, hex};
use crate::diagnostic::Diagnostic;
use sha2::{Digest, Sha256};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::path::Path;
use wasmtime::Engine;

/// How many entries are kept. A modder makes a new one with every build.
const ENTRIES: usize = 64;

/// The compiled form of `module`. The cache only saves time, so trouble with it is passed over.
pub fn compile(
    engine: &Engine,
    module: &Module,
    cache: Option<&Path>,
) -> Result<wasmtime::Module, Diagnostic> {
    let from_scratch = || {
        inspect(&module.bytes)?;
        wasmtime::Module::from_binary(engine, &module.bytes).map_err(|error| {
            Diagnostic::error(format!("cannot be compiled: {error:#}")).hint("make it smaller")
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

/// Covers the key too, so that an entry under another's name is not taken for it.
fn checksum(key: &str, code: &[u8]) -> [u8; 32] {
    Sha256::new().chain_update(key).chain_update(code).finalize().into()
}

fn read(engine: &Engine, path: &Path, key: &str) -> Option<wasmtime::Module> {
    let entry = std::fs::read(path).ok()?;
    let (_, code) = entry.split_first_chunk().filter(|(sum, code)| **sum == checksum(key, code))?;
    // SAFETY: the checksum shows that these are the bytes that `write` got from `serialize`. The
    // folder is the user's own, and no mod or recording can name a file in it.
    unsafe { wasmtime::Module::deserialize(engine, code) }.ok()
}

fn write(folder: &Path, path: &Path, key: &str, code: &[u8]) -> std::io::Result<()> {
    std::fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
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
    dated.iter().rev().skip(ENTRIES).try_for_each(|(_, old)| std::fs::remove_file(old))
}
