//! The guest's side of ABI 1: its buffers, and the four imports.

use super::{Answer, Host, Part, Query, View, dispatch};
use crate::wire::{Wire, Writer, decode, encode};
use std::cell::Cell;

mod import {
    #[link(wasm_import_module = "shiver")]
    unsafe extern "C" {
        // The host only reads through these pointers, and checks them first.
        pub safe fn query(ptr: *const u8, len: usize) -> usize;
        pub safe fn log(ptr: *const u8, len: usize);
        pub safe fn panic(ptr: *const u8, len: usize);
        pub fn answer(ptr: *mut u8);
    }
}

thread_local! {
    /// The view on its way in, then the reply on its way out.
    static BUFFER: Cell<Vec<u8>> = const { Cell::new(Vec::new()) };
    static REPORTS_PANICS: Cell<bool> = const { Cell::new(false) };
}

/// Room for the host to write the next view.
pub fn buffer(len: usize) -> *mut u8 {
    let mut buffer = BUFFER.take();
    buffer.clear();
    buffer.reserve(len);
    let place = buffer.as_mut_ptr();
    BUFFER.set(buffer);
    place
}

/// Keeps `value`'s bytes until the next call, and returns their place as `ptr << 32 | len`.
pub fn send(value: &impl Wire) -> u64 {
    let mut bytes = BUFFER.take();
    bytes.clear();
    let mut out = Writer::new(bytes);
    value.put(&mut out);
    let bytes = out.finish();
    let place = (bytes.as_ptr() as u64) << 32 | bytes.len() as u64;
    BUFFER.set(bytes);
    place
}

/// Answers the view of `len` bytes at `ptr`.
///
/// # Safety
/// The host has written it there.
pub unsafe fn hook(parts: &[Part], ptr: *const u8, len: usize) -> u64 {
    if !REPORTS_PANICS.replace(true) {
        std::panic::set_hook(Box::new(|panic| {
            let report = super::report(panic);
            import::panic(report.as_ptr(), report.len());
        }));
    }
    // SAFETY: as the caller promises. The view borrows nothing from its bytes.
    let view: View = read(unsafe { std::slice::from_raw_parts(ptr, len) });
    send(&dispatch(parts, view, &Imports))
}

pub(super) fn log(line: &str) {
    import::log(line.as_ptr(), line.len());
}

fn read<T: Wire>(bytes: &[u8]) -> T {
    decode(bytes).unwrap_or_else(|why| panic!("the host's message cannot be read: {why}"))
}

struct Imports;

impl Host for Imports {
    fn query(&self, query: Query) -> Answer {
        let question = encode(&query);
        let length = import::query(question.as_ptr(), question.len());
        let mut answer = Vec::with_capacity(length);
        // SAFETY: the host writes exactly the length that `query` returned.
        unsafe {
            import::answer(answer.as_mut_ptr());
            answer.set_len(length);
        }
        read(&answer)
    }
}
