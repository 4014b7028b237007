//! Why a value could not be written or read.

use std::fmt;

/// No message is kept, which leaves the code that would format one out of every module.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum CborError {
    /// A struct cannot be made without this field.
    MissingField(&'static str),
    /// A struct was given this field twice.
    DuplicateField(&'static str),
    /// This attempt at reading has failed, but it has found out something that the next can use.
    TryAgain,
    /// The bytes do not fit the type, or the type's own code has refused.
    Mismatch,
}

pub type Result<T> = std::result::Result<T, CborError>;

impl fmt::Display for CborError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the stored state does not fit its type")
    }
}

impl std::error::Error for CborError {}

impl serde::ser::Error for CborError {
    fn custom<T: fmt::Display>(_: T) -> Self {
        Self::Mismatch
    }
}

impl serde::de::Error for CborError {
    fn custom<T: fmt::Display>(_: T) -> Self {
        Self::Mismatch
    }

    fn missing_field(field: &'static str) -> Self {
        Self::MissingField(field)
    }

    fn duplicate_field(field: &'static str) -> Self {
        Self::DuplicateField(field)
    }
}

impl<E> From<cbor4ii::core::dec::Error<E>> for CborError {
    fn from(_: cbor4ii::core::dec::Error<E>) -> Self {
        Self::Mismatch
    }
}

impl<E> From<cbor4ii::core::enc::Error<E>> for CborError {
    fn from(_: cbor4ii::core::enc::Error<E>) -> Self {
        Self::Mismatch
    }
}
