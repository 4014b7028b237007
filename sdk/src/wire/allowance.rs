//! How much memory one decoded value may take.
//!
//! A byte can stand for a struct of defaults, and a few for a grid of a million cells, so the length
//! of the input is no bound. A guest reads only the host's messages, and keeps no count.

use super::{FROM_THE_HOST, Malformed};
use std::cell::Cell;

const BYTES: usize = 512 << 20;

thread_local! {
    static LEFT: Cell<usize> = const { Cell::new(usize::MAX) };
}

/// Does `read` on a new allowance.
#[inline]
pub(super) fn within<T>(read: impl FnOnce() -> T) -> T {
    if FROM_THE_HOST {
        return read();
    }
    let outer = LEFT.replace(BYTES);
    let value = read();
    LEFT.set(outer);
    value
}

/// Takes `count` values of `T` out of the allowance, before they are made.
#[inline]
pub(crate) fn allot<T>(count: usize) -> Result<(), Malformed> {
    if FROM_THE_HOST {
        return Ok(());
    }
    let left = LEFT.get().checked_sub(count.saturating_mul(size_of::<T>()));
    left.map(|left| LEFT.set(left)).ok_or(Malformed("it unpacks to over the limit of 512 MiB"))
}
