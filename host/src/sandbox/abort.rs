//! The error with which the host ends a guest's call.

use crate::rules::CallFailure;
use std::fmt;

/// The host's reason for ending a call. It passes through wasmtime inside a `wasmtime::Error`, and
/// is recognised by its type on the other side.
#[derive(Debug)]
pub struct CallAborted(pub CallFailure);

/// Makes the error that ends the running call with `failure`.
pub fn abort_call(failure: impl Into<CallFailure>) -> wasmtime::Error {
    CallAborted(failure.into()).into()
}

impl fmt::Display for CallAborted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.detail)
    }
}

impl std::error::Error for CallAborted {}
