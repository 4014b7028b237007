//! Reads a value from CBOR, in as many attempts as it takes to learn how its type has grown.
//!
//! The attempts are made on a trait object, so that a module has one copy of this code however many
//! types it stores.

use super::cursor::Cursor;
use super::encoder::encode;
use super::error::{CborError, Result};
use super::growth::Growth;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// The place that a value is read into.
trait Slot {
    /// A failure leaves the slot as it was.
    fn read(&mut self, cursor: &mut Cursor) -> Result<()>;
}

impl<T: DeserializeOwned> Slot for Option<T> {
    fn read(&mut self, cursor: &mut Cursor) -> Result<()> {
        *self = Some(T::deserialize(cursor)?);
        Ok(())
    }
}

/// The place for a value whose type has a default.
trait SlotWithDefault: Slot {
    fn set_default(&mut self);
    /// The CBOR of the value that is in it.
    fn encoded(&self) -> Vec<u8>;
}

impl<T: Default + Serialize + DeserializeOwned> SlotWithDefault for Option<T> {
    fn set_default(&mut self) {
        *self = Some(T::default());
    }

    fn encoded(&self) -> Vec<u8> {
        self.as_ref().and_then(encode).unwrap_or_default()
    }
}

/// Reads `bytes`, in which missing fields take their defaults. Empty bytes give the default.
#[inline]
pub fn decode_with_defaults<T: Default + Serialize + DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    let mut slot = None;
    if read_with_defaults(&mut slot, bytes) { slot } else { None }
}

/// Reads `bytes`, and gives each struct in them the fields that it lacks. `default` is the CBOR of
/// the default of `T`, or is empty if `T` has none.
pub fn decode_grown<T: DeserializeOwned>(bytes: &[u8], default: &[u8]) -> Option<T> {
    let mut slot = None;
    read_grown(&mut slot, bytes, default);
    slot
}

#[inline(never)]
fn read_with_defaults(slot: &mut dyn SlotWithDefault, bytes: &[u8]) -> bool {
    if bytes.is_empty() {
        slot.set_default();
        return true;
    }
    // Reading alone does not show that no field was missing, because serde takes a missing `Option`
    // for `None`, whatever its default is. A type may also leave out fields on purpose, and then the
    // value encodes to the same bytes.
    let mut cursor = Cursor::new(bytes, &[], None);
    if slot.read(&mut cursor).is_ok() && (cursor.fits_exactly || slot.encoded() == bytes) {
        return true;
    }
    slot.set_default();
    let default = slot.encoded();
    // A type whose own code reads it may refuse the fields that its default is written with.
    read_grown(slot, bytes, &default) || slot.read(&mut Cursor::new(bytes, &[], None)).is_ok()
}

#[inline(never)]
fn read_grown(slot: &mut dyn Slot, bytes: &[u8], default: &[u8]) -> bool {
    let mut growth = Growth::default();
    // Each round learns of one more field, and a type has only so many.
    loop {
        let mut cursor = Cursor::new(bytes, default, Some(growth));
        let Err(error) = slot.read(&mut cursor) else { return true };
        let Some(learnt) = cursor.growth else { return false };
        growth = learnt;
        if growth.learn_from(error, None) != CborError::TryAgain {
            return false;
        }
    }
}
