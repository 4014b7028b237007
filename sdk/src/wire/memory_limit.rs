//! Limits how much memory one decoded value may take.
//!
//! One byte can stand for a struct of defaults, and a few for a grid of a million cells, so the
//! length of the input is no bound. A guest reads only the host's messages, and keeps no count.

use super::error::{Malformed, malformed};
use super::trust::IS_GUEST;
use std::cell::Cell;

const MAX_DECODED_BYTES: usize = 512 << 20;

thread_local! {
    /// How much more memory the value that is being decoded may take.
    static BYTES_LEFT: Cell<usize> = const { Cell::new(usize::MAX) };
}

/// Calls `read` with the whole limit to itself, and then restores the count of any outer call.
#[inline]
pub(super) fn with_memory_limit<T>(read: impl FnOnce() -> T) -> T {
    if IS_GUEST {
        return read();
    }
    let outer_bytes_left = BYTES_LEFT.replace(MAX_DECODED_BYTES);
    let value = read();
    BYTES_LEFT.set(outer_bytes_left);
    value
}

/// Counts `count` values of `T` against the limit. Call it before allocating them.
#[inline]
pub(crate) fn charge_memory<T>(count: usize) -> Result<(), Malformed> {
    if IS_GUEST {
        return Ok(());
    }
    let bytes = count.saturating_mul(size_of::<T>());
    let Some(bytes_left) = BYTES_LEFT.get().checked_sub(bytes) else {
        return Err(malformed("it unpacks to over the limit of 512 MiB"));
    };
    BYTES_LEFT.set(bytes_left);
    Ok(())
}
