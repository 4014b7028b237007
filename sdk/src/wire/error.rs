//! The error that decoding gives.

use std::fmt;

/// The reason why some bytes could not be decoded.
///
/// A guest reads only the host's messages, so there this type has no values. That lets the compiler
/// leave out every path that would pass one on, which would be a third of a small module.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Malformed(pub &'static str, #[cfg(shiver_guest)] std::convert::Infallible);

pub(super) const CUT_SHORT: &str = "it ends in the middle of a value";

#[cfg(not(shiver_guest))]
pub(crate) fn malformed(why: &'static str) -> Malformed {
    Malformed(why)
}

#[cfg(shiver_guest)]
#[cold]
#[inline(never)]
pub(crate) fn malformed(why: &'static str) -> Malformed {
    panic!("the host's message cannot be read: {why}")
}

impl fmt::Display for Malformed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

impl std::error::Error for Malformed {}
