//! Tells from a wasmtime error what the guest did wrong.

use super::imports::Session;
use crate::rules::CallFailure;
use crate::world::Cause;
use shiver_sdk::Text;
use std::fmt;
use wasmtime::{FrameInfo, Mutability, Store, Trap, WasmBacktrace, WasmCoreDump};

const FRAMES: usize = 6;

/// The host's reason for ending a call.
#[derive(Debug)]
pub struct Stop(pub Cause, pub String);

impl Stop {
    pub fn raise(cause: Cause, detail: impl Into<String>) -> wasmtime::Result<()> {
        Err(Self(cause, detail.into()).into())
    }
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.1)
    }
}

impl std::error::Error for Stop {}

pub fn classify(error: &wasmtime::Error, store: &mut Store<Session>, fuel: u64) -> CallFailure {
    let frames = error.downcast_ref::<WasmBacktrace>().map_or(&[][..], WasmBacktrace::frames);
    let (cause, detail) = match (error.downcast_ref::<Stop>(), error.downcast_ref::<Trap>()) {
        (Some(Stop(cause, detail)), _) => (*cause, detail.clone()),
        (_, Some(Trap::OutOfFuel)) => {
            (Cause::Fuel, format!("it burnt the limit of {fuel} fuel for one call"))
        }
        (_, Some(trap))
            if *trap == Trap::StackOverflow
                || (*trap == Trap::MemoryOutOfBounds
                    && has_no_stack_left(error, store, frames.len())) =>
        {
            (Cause::Stack, "it recursed too deep, or put something too large on its stack".into())
        }
        (_, Some(trap)) => (Cause::Trap, trap.to_string()),
        _ => (Cause::Trap, error.root_cause().to_string()),
    };
    let mut backtrace: Vec<Text> = frames.iter().flat_map(describe).collect();
    backtrace.dedup();
    backtrace.truncate(FRAMES);
    CallFailure { cause, detail, backtrace }
}

/// Rust and C keep a second stack in linear memory, under their first global. It grows down to
/// address 0, so overflowing it shows only as an access out of bounds. A function that calls no
/// other may use a little below the pointer without moving it.
fn has_no_stack_left(error: &wasmtime::Error, store: &mut Store<Session>, depth: usize) -> bool {
    let globals = error.downcast_ref::<WasmCoreDump>().map_or(&[][..], WasmCoreDump::globals);
    let pointer =
        globals.first().filter(|global| global.ty(&*store).mutability() == Mutability::Var);
    pointer
        .and_then(|global| global.get(store).i32())
        .is_some_and(|at| at < 0 || (at <= 128 && depth >= 16))
}

/// The mod's own functions in a frame, innermost first: with debug information, by name and line
/// and with those that were inlined; otherwise by name.
fn describe(frame: &FrameInfo) -> Vec<Text> {
    let plain = |name: &str| format!("{:#}", rustc_demangle::demangle(name));
    let is_own = |text: &String| {
        let crates = ["core::", "std::", "alloc::", "shiver_sdk::", "__rust", "rust_", "cbor4ii::"];
        let folders = ["/rustc/", "/library/", "sdk/src/", "/registry/src/", "(crates/"];
        !crates.iter().any(|it| text.trim_start_matches('<').starts_with(it))
            && !folders.iter().any(|it| text.contains(it))
    };
    let lines = frame.symbols().iter().filter_map(|symbol| {
        let (file, name) = (symbol.file()?, plain(symbol.name()?));
        let file = file.rfind("code/").map_or(file, |at| &file[at..]);
        Some(format!("{name} ({file}:{})", symbol.line()?))
    });
    let mut found: Vec<String> = lines.collect();
    if found.is_empty() {
        found.extend(frame.func_name().map(plain));
    }
    found
        .into_iter()
        .filter(is_own)
        .map(|text| Text::clipped(&text[..text.floor_char_boundary(300)]))
        .collect()
}
