//! Reads a value from CBOR, in as many attempts as it takes to learn how its type has grown.

use super::cursor::Cursor;
use super::error::{CborError, Result};
use super::growth::Growth;
use serde::de::DeserializeOwned;

pub struct Decoded<T> {
    pub value: T,
    /// Whether each struct in it was stored with just the fields that its type has.
    pub fits_exactly: bool,
}

/// Reads `bytes` just as they are.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<Decoded<T>> {
    let mut cursor = Cursor::new(bytes, &[], None);
    let value = read(&mut cursor).ok()?;
    Some(Decoded { value, fits_exactly: cursor.fits_exactly })
}

/// Reads `bytes`, and gives each struct in them the fields that it lacks. `default` is the CBOR of
/// the default of `T`, or is empty if `T` has none.
pub fn decode_grown<T: DeserializeOwned>(bytes: &[u8], default: &[u8]) -> Option<T> {
    let mut growth = Growth::default();
    // Each round learns of one more field, and a type has only so many.
    loop {
        let mut cursor = Cursor::new(bytes, default, Some(growth));
        let error = match read(&mut cursor) {
            Ok(value) => return Some(value),
            Err(error) => error,
        };
        growth = cursor.growth?;
        if growth.learn_from(error, None) != CborError::TryAgain {
            return None;
        }
    }
}

/// This is never inlined, so that a module has one copy of the code that reads a `T`.
#[inline(never)]
fn read<T: DeserializeOwned>(cursor: &mut Cursor) -> Result<T> {
    T::deserialize(cursor)
}
