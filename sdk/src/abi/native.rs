//! Runs a mod as a shared library, with one entry point and a table of calls to the host.
//!
//! Unlike the WebAssembly ABI, this may change with any release.

use super::panic::describe_panic;
use super::{Answer, Host, Part, Query, dispatch};
use crate::wire::{decode, encode};
use std::cell::RefCell;
use std::ffi::c_void;
use std::panic::{AssertUnwindSafe, PanicHookInfo, catch_unwind, resume_unwind};
use std::sync::Once;

/// Points to bytes that stay in place until the next call between the mod and the host.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Span {
    start: *const u8,
    len: usize,
}

impl Span {
    /// The span of `bytes`.
    pub fn of(bytes: &[u8]) -> Self {
        Self { start: bytes.as_ptr(), len: bytes.len() }
    }

    /// Copies the bytes.
    ///
    /// # Safety
    /// The slice that the span was made from must still be alive.
    pub unsafe fn to_vec(self) -> Vec<u8> {
        // SAFETY: the span was made from a slice, and the caller promises that it is still there.
        unsafe { std::slice::from_raw_parts(self.start, self.len) }.to_vec()
    }
}

/// The host's functions that the mod can call. Each takes `context` as its first argument.
#[repr(C)]
pub struct Calls {
    /// The host's own state for this call, which the mod only passes back.
    pub context: *mut c_void,
    /// Answers a query. An empty answer means that the hook must end.
    pub query: unsafe extern "C" fn(*mut c_void, Span) -> Span,
    /// Takes a line of `log!`.
    pub log: unsafe extern "C" fn(*mut c_void, Span),
    /// Takes a panic's message.
    pub panic: unsafe extern "C" fn(*mut c_void, Span),
    /// Takes the reply.
    pub reply: unsafe extern "C" fn(*mut c_void, Span),
}

/// What a hook has printed, which is kept for the host until the hook ends.
#[derive(Default)]
struct HookOutput {
    log_lines: Vec<String>,
    /// The description of the last panic.
    panic: String,
}

thread_local! {
    /// The output of the running hook. It is `None` when no call from the host is in progress.
    static OUTPUT: RefCell<Option<HookOutput>> = const { RefCell::new(None) };
}

pub(super) fn log(line: &str) {
    OUTPUT.with_borrow_mut(|output| match output {
        Some(output) => output.log_lines.push(line.into()),
        None => eprintln!("{line}"),
    });
}

fn record_panic(panic: &PanicHookInfo) {
    OUTPUT.with_borrow_mut(|output| {
        if let Some(output) = output {
            output.panic = describe_panic(panic);
        }
    });
}

impl Host for Calls {
    fn query(&self, query: Query) -> Answer {
        // SAFETY: the host made this table for the call in progress, and it keeps the answer's
        // bytes in place until the next call.
        let answer = unsafe { (self.query)(self.context, Span::of(&encode(&query))).to_vec() };
        // An empty answer means that the hook must end. The host already knows why, so this unwinds
        // without calling the panic hook.
        decode(&answer).unwrap_or_else(|_| resume_unwind(Box::new(())))
    }
}

/// Runs the hook for `view`, and gives the host its log lines and then its reply or its panic. No
/// panic unwinds out of this function.
pub fn serve(parts: &[Part], calls: &Calls, view: Span) {
    static SET_PANIC_HOOK: Once = Once::new();
    SET_PANIC_HOOK.call_once(|| std::panic::set_hook(Box::new(record_panic)));

    // A query can make the host call this mod again, so an outer call's output is set aside.
    let outer_output = OUTPUT.replace(Some(HookOutput::default()));
    // SAFETY: the host keeps the view's bytes in place until this function returns.
    let view = decode(&unsafe { view.to_vec() }).unwrap_or_default();
    let reply = catch_unwind(AssertUnwindSafe(|| encode(&dispatch(parts, view, calls))));
    let output = OUTPUT.replace(outer_output).unwrap_or_default();

    // SAFETY: the host made this table for the call in progress, and it copies what it is given.
    unsafe {
        for line in &output.log_lines {
            (calls.log)(calls.context, Span::of(line.as_bytes()));
        }
        match reply {
            Ok(reply) => (calls.reply)(calls.context, Span::of(&reply)),
            Err(_) => (calls.panic)(calls.context, Span::of(output.panic.as_bytes())),
        }
    }
}
