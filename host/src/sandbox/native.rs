//! A mod's code as a shared library, for debuggers and profilers. It is not sandboxed: it has no
//! limits, and its statics last. Only the `--native` flag leads here.

use crate::diagnostic::Diagnostic;
use crate::rules::{CallFailure, CallResult, QueryHandler};
use crate::world::Cause;
use shiver_sdk::Text;
use shiver_sdk::abi::native::{Calls, Span};
use shiver_sdk::abi::{Reply, View};
use shiver_sdk::wire::{decode, encode};
use std::ffi::c_void;
use std::path::Path;

type Entry = unsafe extern "C" fn(&Calls, Span);

pub struct Native(Entry);

struct Context<'a> {
    queries: &'a dyn QueryHandler,
    answer: Vec<u8>,
    logs: Vec<Text>,
    reply: Option<Result<Reply, CallFailure>>,
}

impl Native {
    pub fn load(path: &Path) -> Result<Self, Diagnostic> {
        let failed =
            |why: String| Diagnostic::error(format!("cannot load {}: {why}", path.display()));
        // A copy under a new name is a new library, with statics of its own.
        let copy = tempfile::Builder::new().suffix(std::env::consts::DLL_SUFFIX).tempfile();
        let copy = copy.map_err(|error| failed(error.to_string()))?.into_temp_path();
        std::fs::copy(path, &copy).map_err(|error| failed(error.to_string()))?;
        // SAFETY: the user asked for this code to run unchecked, and the symbol's name carries the
        // version of its signature. Unloading is unsound in practice, so the library is leaked.
        let entry = unsafe {
            let library =
                libloading::Library::new(&*copy).map_err(|error| failed(error.to_string()))?;
            Box::leak(Box::new(library)).get::<Entry>(b"shiver_native_1").map(|entry| *entry)
        };
        // A debugger reads its symbols from the file, so that stays until the system clears it.
        _ = copy.keep();
        entry
            .map(Self)
            .map_err(|error| failed(error.to_string()).hint("build it with this version's SDK"))
    }

    pub fn call(&self, view: &View, queries: &dyn QueryHandler) -> (CallResult, Vec<Text>) {
        let mut context = Context { queries, answer: Vec::new(), logs: Vec::new(), reply: None };
        let calls = Calls { context: (&raw mut context).cast(), query, log, panic, reply };
        // SAFETY: the table, its context and the view all outlive the call.
        unsafe { self.0(&calls, Span::of(&encode(view))) };
        (
            CallResult { reply: context.reply.unwrap_or(Ok(Reply::default())), fuel_used: 0 },
            context.logs,
        )
    }
}

/// # Safety
/// `context` is that of the call in progress, and `span` is still there.
unsafe fn open<'a>(context: *mut c_void, span: Span) -> (&'a mut Context<'a>, Vec<u8>) {
    // SAFETY: as above.
    unsafe { (&mut *context.cast(), span.to_vec()) }
}

unsafe extern "C" fn query(context: *mut c_void, span: Span) -> Span {
    // SAFETY: the SDK calls each of these four only as `open` requires.
    let (context, bytes) = unsafe { open(context, span) };
    match decode(&bytes)
        .map_err(|why| why.to_string())
        .and_then(|query| context.queries.answer(query).0)
    {
        Ok(answer) => context.answer = encode(&answer),
        Err(why) => {
            (context.answer, context.reply) =
                (Vec::new(), Some(Err(CallFailure::new(Cause::Reply, why))))
        }
    }
    Span::of(&context.answer)
}

unsafe extern "C" fn log(context: *mut c_void, span: Span) {
    // SAFETY: as in `query`.
    let (context, bytes) = unsafe { open(context, span) };
    context.logs.push(Text::clipped(&String::from_utf8_lossy(&bytes)));
}

unsafe extern "C" fn panic(context: *mut c_void, span: Span) {
    // SAFETY: as in `query`.
    let (context, bytes) = unsafe { open(context, span) };
    context
        .reply
        .get_or_insert(Err(CallFailure::new(Cause::Panic, String::from_utf8_lossy(&bytes))));
}

unsafe extern "C" fn reply(context: *mut c_void, span: Span) {
    // SAFETY: as in `query`.
    let (context, bytes) = unsafe { open(context, span) };
    let unread = |why| CallFailure::new(Cause::Reply, format!("its reply cannot be read: {why}"));
    context.reply.get_or_insert(decode(&bytes).map_err(unread));
}
