//! The format of a mod's stored state: CBOR with field names, read and written through serde.
//!
//! `cbor4ii` has the bytes of each number, text and length. The serde layer is Shiver's own, since
//! it must do two things that the library's does not: keep `Some(None)` apart from `None`, and give
//! a struct the fields that it has gained. Every other value has the bytes that the library gives.

mod attempts;
mod cursor;
mod decoder;
mod encoder;
mod error;
mod growth;
mod reader;
#[cfg(test)]
mod tests;

pub(crate) use attempts::{decode_grown, decode_with_defaults};
pub(crate) use encoder::encode;
