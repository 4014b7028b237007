//! The guest's side of ABI 1: its buffer, and the four functions that it imports from the host.

use super::panic::describe_panic;
use super::{Answer, Host, Part, Query, Reply, View, dispatch};
use crate::wire::{Reader, Wire, Writer, decode, encode};
use std::cell::Cell;

const CANNOT_FAIL: &str = "a guest has no error for decoding to give";

mod import {
    #[link(wasm_import_module = "shiver")]
    unsafe extern "C" {
        // SAFETY: the three that are marked `safe` only read through their pointers, and the host
        // checks each pointer first.
        pub safe fn query(ptr: *const u8, len: usize) -> usize;
        pub safe fn log(ptr: *const u8, len: usize);
        pub safe fn panic(ptr: *const u8, len: usize);
        pub fn answer(ptr: *mut u8);
    }
}

thread_local! {
    /// Holds the view on its way in, and then the reply on its way out.
    static BUFFER: Cell<Vec<u8>> = const { Cell::new(Vec::new()) };
    static HAS_PANIC_HOOK: Cell<bool> = const { Cell::new(false) };
}

/// Makes room for the host to write the next view, which takes `len` bytes, and returns its
/// address.
pub fn buffer(len: usize) -> *mut u8 {
    let mut buffer = BUFFER.take();
    buffer.clear();
    buffer.reserve(len);
    let start = buffer.as_mut_ptr();
    BUFFER.set(buffer);
    start
}

/// Encodes `value`, keeps the bytes until the next call, and returns `ptr << 32 | len` for them.
pub fn send(value: &impl Wire) -> u64 {
    let mut bytes = BUFFER.take();
    bytes.clear();
    let mut out = Writer::new(bytes);
    value.put(&mut out);
    let bytes = out.finish();
    let span = (bytes.as_ptr() as u64) << 32 | bytes.len() as u64;
    BUFFER.set(bytes);
    span
}

/// Runs the hook for the view of `len` bytes at `ptr`, and returns its reply as [`send`] does.
/// `OCCASIONS` are those of `parts`, so that a module holds no code to read any other.
///
/// # Safety
/// The host must have written the view there.
#[inline(never)]
pub unsafe fn hook<const OCCASIONS: u64>(parts: &[Part], ptr: *const u8, len: usize) -> u64 {
    if !HAS_PANIC_HOOK.replace(true) {
        std::panic::set_hook(Box::new(|panic| {
            let report = describe_panic(panic);
            import::panic(report.as_ptr(), report.len());
        }));
    }
    // SAFETY: the caller makes the same promise.
    unsafe { serve::<OCCASIONS>(ptr, len, |view, host| dispatch(parts, view, host)) }
}

/// Decodes the view, and sends the reply that `run` gives to it.
///
/// # Safety
/// The host must have written a view of `len` bytes at `ptr`.
#[inline]
pub unsafe fn serve<const OCCASIONS: u64>(
    ptr: *const u8,
    len: usize,
    run: impl FnOnce(View, &dyn Host) -> Reply,
) -> u64 {
    // SAFETY: the caller promises that the bytes are there. The decoded view borrows nothing from
    // them, so the buffer is free to hold the reply.
    let bytes = unsafe { std::slice::from_raw_parts(ptr, len) };
    let view = View::take_only::<OCCASIONS>(&mut Reader::new(bytes)).expect(CANNOT_FAIL);
    send(&run(view, &ImportedHost))
}

pub(super) fn log(line: &str) {
    import::log(line.as_ptr(), line.len());
}

/// Sends queries to the host through the imported functions.
struct ImportedHost;

impl Host for ImportedHost {
    fn query(&self, query: Query) -> Answer {
        let question = encode(&query);
        let length = import::query(question.as_ptr(), question.len());
        let mut answer = Vec::with_capacity(length);
        // SAFETY: the host writes exactly the length that `query` returned.
        unsafe {
            import::answer(answer.as_mut_ptr());
            answer.set_len(length);
        }
        decode(&answer).expect(CANNOT_FAIL)
    }
}
