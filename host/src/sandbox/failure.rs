//! Tells from a wasmtime error what the guest did wrong.

use super::imports::Session;
use crate::rules::Failure;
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

pub fn classify(error: &wasmtime::Error, store: &mut Store<Session>, fuel: u64) -> Failure {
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
    let mut backtrace: Vec<Text> = frames.iter().filter_map(describe).collect();
    backtrace.dedup();
    backtrace.truncate(FRAMES);
    Failure { cause, detail, backtrace }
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

/// A frame of the mod's own code, by name and if possible by line.
fn describe(frame: &FrameInfo) -> Option<Text> {
    let name = format!("{:#}", rustc_demangle::demangle(frame.func_name()?));
    let library = ["core::", "std::", "alloc::", "shiver_sdk::", "__rust", "rust_", "cbor4ii::"];
    let is_library = library.iter().any(|prefix| name.trim_start_matches('<').starts_with(prefix));
    let line = frame
        .symbols()
        .iter()
        .find_map(|symbol| Some(format!(" ({}:{})", symbol.file()?, symbol.line()?)));
    let text = format!("{name}{}", line.unwrap_or_default());
    (!is_library).then(|| Text::clipped(&text[..text.floor_char_boundary(300)]))
}
