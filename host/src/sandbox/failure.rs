//! Tells from the type of a wasmtime error what the guest did wrong, and where.

use super::abort::CallAborted;
use super::store::StoreData;
use crate::rules::CallFailure;
use crate::world::Cause;
use shiver_engine::sandbox::limits::Exceeded;
use shiver_sdk::Text;
use wasmtime::{FrameInfo, FrameSymbol, Mutability, Store, Trap, WasmBacktrace, WasmCoreDump};

const MAX_BACKTRACE_LINES: usize = 6;
const MAX_BACKTRACE_LINE_BYTES: usize = 300;

/// A function whose name starts with one of these is not the mod's own.
const LIBRARY_PREFIXES: &[&str] =
    &["core::", "std::", "alloc::", "shiver_sdk::", "__rust", "rust_", "cbor4ii::"];
/// A function whose file is in one of these folders is not the mod's own.
const LIBRARY_FOLDERS: &[&str] =
    &["/rustc/", "/rust/deps/", "/library/", "sdk/src/", "/registry/src/"];

/// Describes the `error` that ended a call.
pub fn classify(error: &wasmtime::Error, store: &mut Store<StoreData>) -> CallFailure {
    let mut failure = if let Some(CallAborted(failure)) = error.downcast_ref() {
        failure.clone()
    } else if let Some(&trap) = error.downcast_ref::<Trap>() {
        if trap == Trap::OutOfFuel {
            Exceeded::Fuel(store.data().guest.fuel_limit).into()
        } else if is_stack_overflow(trap, error, store) {
            Exceeded::Stack.into()
        } else {
            CallFailure::new(Cause::Trap, trap.to_string())
        }
    } else {
        CallFailure::new(Cause::Trap, error.root_cause().to_string())
    };
    failure.backtrace = backtrace(error);
    failure
}

/// Whether the guest overflowed either of its stacks.
///
/// Besides the native stack, Rust and C keep one in linear memory, with its pointer in their first
/// global. It grows down to address 0, so overflowing it shows only as an access out of bounds.
fn is_stack_overflow(trap: Trap, error: &wasmtime::Error, store: &mut Store<StoreData>) -> bool {
    if trap == Trap::StackOverflow {
        return true;
    }
    if trap != Trap::MemoryOutOfBounds {
        return false;
    }
    let Some(pointer) = stack_pointer(error, store) else {
        return false;
    };
    // A function that calls no other may use a little below the pointer without moving it, so a
    // pointer that is nearly 0 counts too if the calls are deeply nested.
    pointer < 0 || (pointer <= 128 && frames(error).len() >= 16)
}

/// The value of the guest's first global at the trap, if that global can be a stack pointer.
fn stack_pointer(error: &wasmtime::Error, store: &mut Store<StoreData>) -> Option<i32> {
    let global = error.downcast_ref::<WasmCoreDump>()?.globals().first()?;
    if global.ty(&*store).mutability() != Mutability::Var {
        return None;
    }
    global.get(store).i32()
}

fn frames(error: &wasmtime::Error) -> &[FrameInfo] {
    error.downcast_ref::<WasmBacktrace>().map(WasmBacktrace::frames).unwrap_or_default()
}

/// The mod's own functions that were running, innermost first.
fn backtrace(error: &wasmtime::Error) -> Vec<Text> {
    let mut lines = Vec::new();
    for frame in frames(error) {
        for line in describe_frame(frame) {
            if !is_library_code(&line) {
                let end = line.floor_char_boundary(MAX_BACKTRACE_LINE_BYTES);
                lines.push(Text::clipped(&line[..end]));
            }
        }
    }
    lines.dedup();
    lines.truncate(MAX_BACKTRACE_LINES);
    lines
}

/// The functions in a frame, innermost first. With debug information each has its file and line,
/// and those that were inlined are listed too. Without it there is only a name.
fn describe_frame(frame: &FrameInfo) -> Vec<String> {
    let mut lines: Vec<String> = frame.symbols().iter().filter_map(describe_symbol).collect();
    if lines.is_empty()
        && let Some(name) = frame.func_name()
    {
        lines.push(demangle(name));
    }
    lines
}

fn describe_symbol(symbol: &FrameSymbol) -> Option<String> {
    let path = symbol.file()?;
    let name = demangle(symbol.name()?);
    let path_in_mod = &path[path.rfind("code/").unwrap_or(0)..];
    Some(format!("{name} ({path_in_mod}:{})", symbol.line()?))
}

fn demangle(name: &str) -> String {
    format!("{:#}", rustc_demangle::demangle(name))
}

fn is_library_code(line: &str) -> bool {
    let name = line.trim_start_matches('<');
    // A downloaded crate is built as if it were in a folder `crates`, beside the mod's `code`.
    let is_downloaded = line.contains("crates/") && !line.contains("(code/");
    is_downloaded
        || LIBRARY_PREFIXES.iter().any(|prefix| name.starts_with(prefix))
        || LIBRARY_FOLDERS.iter().any(|folder| line.contains(folder))
}
