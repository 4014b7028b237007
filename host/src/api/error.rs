//! The library's error.

use std::fmt;

/// Why something could not be done: one problem or several, each shown with its place and a hint.
#[derive(Debug, Clone)]
pub struct Error(pub(super) crate::diagnostic::Error);

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Error {}
