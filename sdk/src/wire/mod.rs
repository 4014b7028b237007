//! The byte format shared by the ABI and the journal: bincode 2, in frames that let types grow.
//!
//! bincode is positional, so anything that may gain a field or a variant travels as a *frame*: a
//! length, then that many bytes. A reader skips bytes it does not expect, gives missing fields
//! their defaults, and reads an unknown variant as `Unknown`. [`record!`](crate::record) and
//! [`choice!`](crate::choice) declare such types. No type on the wire may be recursive.

mod codec;
mod declare;
mod error;
mod memory_limit;
#[cfg(test)]
mod tests;
mod trust;
mod values;

pub use codec::{Reader, Wire, Writer, decode, encode};
pub use declare::{Visitor, has_tag};
pub use error::Malformed;
pub(crate) use error::malformed;
pub(crate) use memory_limit::charge_memory;
pub use trust::IS_GUEST;
pub use values::Bytes;
