//! A mod as a shared library: one entry point, and a table of calls to the host. Unlike the
//! WebAssembly ABI, this may change with any release.

use super::{Answer, Host, Part, Query, dispatch};
use crate::wire::{decode, encode};
use std::cell::RefCell;
use std::ffi::c_void;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Once;

/// Bytes that stay put until the next call across the boundary.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Span(*const u8, usize);

impl Span {
    /// The span of `bytes`.
    pub fn of(bytes: &[u8]) -> Self {
        Self(bytes.as_ptr(), bytes.len())
    }

    /// A copy of its bytes.
    ///
    /// # Safety
    /// They must still be there.
    pub unsafe fn to_vec(self) -> Vec<u8> {
        // SAFETY: it was made of a slice, which the caller vouches for.
        unsafe { std::slice::from_raw_parts(self.0, self.1) }.to_vec()
    }
}

/// What the mod can call. Each takes the `context` first.
#[repr(C)]
pub struct Calls {
    /// The host's own.
    pub context: *mut c_void,
    /// Answers a query; with no bytes if the hook must end.
    pub query: unsafe extern "C" fn(*mut c_void, Span) -> Span,
    /// Takes a line of `log!`.
    pub log: unsafe extern "C" fn(*mut c_void, Span),
    /// Takes a panic's message.
    pub panic: unsafe extern "C" fn(*mut c_void, Span),
    /// Takes the reply.
    pub reply: unsafe extern "C" fn(*mut c_void, Span),
}

thread_local! {
    /// While the host is being served, what has been logged, and the last panic.
    static SAID: RefCell<Option<(Vec<String>, String)>> = const { RefCell::new(None) };
}

pub(super) fn log(line: &str) {
    SAID.with_borrow_mut(|said| match said {
        Some((lines, _)) => lines.push(line.into()),
        None => eprintln!("{line}"),
    });
}

impl Host for Calls {
    fn query(&self, query: Query) -> Answer {
        // SAFETY: the host made this table for the call in progress, and keeps its answer put.
        let answer = unsafe { (self.query)(self.context, Span::of(&encode(&query))).to_vec() };
        decode(&answer).unwrap_or_else(|_| resume_unwind(Box::new(())))
    }
}

/// Answers `view`. No panic leaves it.
pub fn serve(parts: &[Part], calls: &Calls, view: Span) {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        std::panic::set_hook(Box::new(|panic| {
            SAID.with_borrow_mut(|said| {
                said.iter_mut().for_each(|said| said.1 = super::report(panic))
            });
        }));
    });
    let outer = SAID.replace(Some(Default::default()));
    // SAFETY: the host keeps the view put until this returns.
    let view = decode(&unsafe { view.to_vec() }).unwrap_or_default();
    let reply = catch_unwind(AssertUnwindSafe(|| encode(&dispatch(parts, view, calls))));
    let (lines, panic) = SAID.replace(outer).unwrap_or_default();
    // SAFETY: as in `query`; the host copies what it is given.
    unsafe {
        lines.iter().for_each(|line| (calls.log)(calls.context, Span::of(line.as_bytes())));
        match reply {
            Ok(reply) => (calls.reply)(calls.context, Span::of(&reply)),
            Err(_) => (calls.panic)(calls.context, Span::of(panic.as_bytes())),
        }
    }
}
