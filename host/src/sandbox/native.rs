//! Runs a mod's code as a shared library, for debuggers and profilers.
//!
//! Such code is not sandboxed: it has no limits, and its statics last from one command to the next.
//! Only the `--native` flag leads here.

use super::library_copy::LibraryCopy;
use crate::diagnostic::Diagnostic;
use crate::rules::{CallFailure, QueryHandler};
use crate::world::Cause;
use shiver_engine::sandbox::UnsandboxedCall;
use shiver_sdk::Text;
use shiver_sdk::abi::native::{Calls, Span};
use shiver_sdk::abi::{Reply, View};
use shiver_sdk::wire::{decode, encode};
use std::error::Error;
use std::ffi::c_void;
use std::path::Path;

/// The library's one export. It takes the host's callbacks and the bytes of a view.
type EntryPoint = unsafe extern "C" fn(&Calls, Span);

pub struct NativeLibrary {
    entry_point: EntryPoint,
    /// A debugger reads its symbols from this file.
    _copy: LibraryCopy,
}

/// The call in progress. The library hands a pointer to it back to each callback.
struct NativeCall<'a> {
    queries: &'a dyn QueryHandler,
    /// The encoded answer to the last query, which the library reads in place.
    answer: Vec<u8>,
    logs: Vec<Text>,
    reply: Option<Result<Reply, CallFailure>>,
}

impl NativeLibrary {
    pub fn load(path: &Path) -> Result<Self, Diagnostic> {
        let copy = LibraryCopy::of(path).map_err(|error| cannot_load(path, &error))?;

        // SAFETY: the user asked for this code to run unchecked.
        let library = unsafe { libloading::Library::new(&copy.path) };
        let library = library.map_err(|error| cannot_load(path, &error))?;
        // Unloading is unsound in practice, so the library is leaked.
        let library = Box::leak(Box::new(library));
        // SAFETY: the symbol's name carries the version of its signature.
        let symbol = unsafe { library.get::<EntryPoint>(b"shiver_native_1") };
        match symbol {
            Ok(symbol) => Ok(Self { entry_point: *symbol, _copy: copy }),
            Err(error) => Err(cannot_load(path, &error).hint("build it with this version's SDK")),
        }
    }

    pub fn call(&self, view: &View, queries: &dyn QueryHandler) -> UnsandboxedCall {
        let mut call = NativeCall { queries, answer: Vec::new(), logs: Vec::new(), reply: None };
        let callbacks = Calls { context: (&raw mut call).cast(), query, log, panic, reply };
        let view_bytes = encode(view);
        // SAFETY: the callbacks, their context and the view's bytes all outlive the call.
        unsafe { (self.entry_point)(&callbacks, Span::of(&view_bytes)) };
        UnsandboxedCall { reply: call.reply.unwrap_or(Ok(Reply::default())), logs: call.logs }
    }
}

fn cannot_load(path: &Path, error: &dyn Error) -> Diagnostic {
    // The system loader's own words are the source of the error that `libloading` gives.
    let reason = error.source().unwrap_or(error);
    Diagnostic::error(format!("cannot load {}: {reason}", path.display()))
}

/// Turns a callback's arguments into the call in progress and a copy of the library's bytes.
///
/// # Safety
/// `context` must be that of the call in progress, and the bytes of `span` must still be there.
unsafe fn read_arguments<'a>(
    context: *mut c_void,
    span: Span,
) -> (&'a mut NativeCall<'a>, Vec<u8>) {
    // SAFETY: the caller promises that both pointers are valid.
    unsafe { (&mut *context.cast(), span.to_vec()) }
}

unsafe extern "C" fn query(context: *mut c_void, span: Span) -> Span {
    // SAFETY: the SDK passes the context that it was given, and bytes that outlive the callback.
    let (call, bytes) = unsafe { read_arguments(context, span) };
    match encoded_answer(call.queries, &bytes) {
        Ok(answer) => call.answer = answer,
        Err(why) => {
            call.answer = Vec::new();
            call.reply = Some(Err(CallFailure::new(Cause::Reply, why)));
        }
    }
    Span::of(&call.answer)
}

fn encoded_answer(queries: &dyn QueryHandler, query_bytes: &[u8]) -> Result<Vec<u8>, String> {
    let query = decode(query_bytes).map_err(|why| why.to_string())?;
    let answer = queries.answer(query).answer?;
    Ok(encode(&answer))
}

unsafe extern "C" fn log(context: *mut c_void, span: Span) {
    // SAFETY: the SDK passes the context that it was given, and bytes that outlive the callback.
    let (call, bytes) = unsafe { read_arguments(context, span) };
    call.logs.push(Text::clipped(&String::from_utf8_lossy(&bytes)));
}

unsafe extern "C" fn panic(context: *mut c_void, span: Span) {
    // SAFETY: the SDK passes the context that it was given, and bytes that outlive the callback.
    let (call, bytes) = unsafe { read_arguments(context, span) };
    if call.reply.is_none() {
        call.reply = Some(Err(CallFailure::new(Cause::Panic, String::from_utf8_lossy(&bytes))));
    }
}

unsafe extern "C" fn reply(context: *mut c_void, span: Span) {
    // SAFETY: the SDK passes the context that it was given, and bytes that outlive the callback.
    let (call, bytes) = unsafe { read_arguments(context, span) };
    if call.reply.is_none() {
        let unreadable =
            |why| CallFailure::new(Cause::Reply, format!("its reply cannot be read: {why}"));
        call.reply = Some(decode(&bytes).map_err(unreadable));
    }
}
