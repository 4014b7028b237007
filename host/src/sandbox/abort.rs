//! The error with which the host ends a guest's call.

use crate::world::Cause;
use std::fmt;

/// The host's reason for ending a call. It passes through wasmtime inside a `wasmtime::Error`, and
/// is recognised by its type on the other side.
#[derive(Debug)]
pub struct CallAborted {
    pub cause: Cause,
    pub detail: String,
}

/// Makes the error that ends the running call with a fault of this `cause`.
pub fn abort_call(cause: Cause, detail: impl Into<String>) -> wasmtime::Error {
    CallAborted { cause, detail: detail.into() }.into()
}

impl fmt::Display for CallAborted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.detail)
    }
}

impl std::error::Error for CallAborted {}
