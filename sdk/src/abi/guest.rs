//! The guest's side of ABI 1: its buffers, and the four imports.

use super::{Answer, Host, Part, Query, View, dispatch};
use crate::wire::{Wire, decode, encode};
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
    let mut buffer = vec![0; len];
    let place = buffer.as_mut_ptr();
    BUFFER.set(buffer);
    place
}

/// Keeps `value`'s bytes until the next call, and returns their place as `ptr << 32 | len`.
pub fn send(value: &impl Wire) -> u64 {
    let bytes = encode(value);
    let place = (bytes.as_ptr() as u64) << 32 | bytes.len() as u64;
    BUFFER.set(bytes);
    place
}

/// Answers the view in the buffer.
pub fn hook(parts: &[Part]) -> u64 {
    if !REPORTS_PANICS.replace(true) {
        std::panic::set_hook(Box::new(|panic| {
            let report = super::report(panic);
            import::panic(report.as_ptr(), report.len());
        }));
    }
    send(&dispatch(parts, read::<View>(&BUFFER.take()), &Imports))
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
        let mut answer = vec![0; import::query(question.as_ptr(), question.len())];
        // SAFETY: the host writes exactly the length that `query` returned.
        unsafe { import::answer(answer.as_mut_ptr()) };
        read(&answer)
    }
}
