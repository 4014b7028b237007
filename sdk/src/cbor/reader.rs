//! Steps through the values in a slice of CBOR.

use super::error::{CborError, Result};
use cbor4ii::core::dec::{self, Decode, IgnoredAny, Reference};
use cbor4ii::core::error::Never;
use cbor4ii::core::major;
use cbor4ii::core::types::Map;

/// CBOR's tag 6. It stands before a `Some` that would otherwise be written as `None` is.
pub const SOME_TAG: u8 = 0xc6;
/// `()` is written as an array with no elements.
pub const UNIT: u8 = 0x80;
/// How deep values can nest.
const MAX_DEPTH: u32 = 256;

pub struct Reader<'de> {
    /// The bytes that have not been read.
    pub rest: &'de [u8],
    depth_left: u32,
}

/// An entry of a map whose key is a text.
pub struct Field<'de> {
    pub name: &'de str,
    /// The CBOR of its value.
    pub value: &'de [u8],
}

impl<'de> Reader<'de> {
    pub fn new(bytes: &'de [u8]) -> Self {
        Self { rest: bytes, depth_left: MAX_DEPTH }
    }

    pub fn peek(&self) -> Result<u8> {
        self.rest.first().copied().ok_or(CborError::Mismatch)
    }

    /// Steps over the next byte if it is `byte`, and says whether it was.
    #[inline]
    pub fn skip_if(&mut self, byte: u8) -> bool {
        let is_next = self.rest.first() == Some(&byte);
        if is_next {
            self.rest = &self.rest[1..];
        }
        is_next
    }

    /// Steps over the next value, and returns its bytes.
    pub fn take_value(&mut self) -> Result<&'de [u8]> {
        let before = self.rest;
        IgnoredAny::decode(self)?;
        Ok(&before[..before.len() - self.rest.len()])
    }

    /// Whether an array or a map has another entry. `remaining` counts its entries down, and is
    /// `None` for one that ends at a marker.
    #[inline]
    pub fn has_next(&mut self, remaining: &mut Option<usize>) -> Result<bool> {
        match remaining {
            Some(0) => Ok(false),
            Some(count) => {
                *count -= 1;
                Ok(true)
            }
            None if dec::is_break(self)? => {
                *remaining = Some(0);
                Ok(false)
            }
            None => Ok(true),
        }
    }
}

/// The text that `bytes` start with, if they start with one.
pub fn leading_text(bytes: &[u8]) -> Option<&str> {
    <&str>::decode(&mut Reader::new(bytes)).ok()
}

/// The fields of the map in `bytes`. Any other value has none.
pub fn fields_of(bytes: &[u8]) -> Result<Vec<Field<'_>>> {
    let mut fields = Vec::new();
    if bytes.first().is_none_or(|&byte| dec::if_major(byte) != major::MAP) {
        return Ok(fields);
    }
    let mut reader = Reader::new(bytes);
    let mut remaining = Map::len(&mut reader)?;
    while reader.has_next(&mut remaining)? {
        let key = reader.take_value()?;
        let value = reader.take_value()?;
        if let Some(name) = leading_text(key) {
            fields.push(Field { name, value });
        }
    }
    Ok(fields)
}

impl<'de> dec::Read<'de> for Reader<'de> {
    type Error = Never;

    #[inline]
    fn fill<'a>(&'a mut self, wanted: usize) -> std::result::Result<Reference<'de, 'a>, Never> {
        Ok(Reference::Long(&self.rest[..wanted.min(self.rest.len())]))
    }

    #[inline]
    fn advance(&mut self, count: usize) {
        self.rest = &self.rest[count.min(self.rest.len())..];
    }

    #[inline]
    fn step_in(&mut self) -> bool {
        let Some(depth_left) = self.depth_left.checked_sub(1) else { return false };
        self.depth_left = depth_left;
        true
    }

    #[inline]
    fn step_out(&mut self) {
        self.depth_left += 1;
    }
}
