//! Keeps track of where each value that is being read comes from, as containers open and close.
//!
//! Every decision reads its state, and nearly always just as it was stored. So that case is inlined,
//! and the work for a type that has grown is kept out of line.

use super::error::{CborError, Result};
use super::growth::{Growth, KnownField, StructType};
use super::reader::{Reader, UNIT, fields_of, leading_text};
use cbor4ii::core::dec::{Decode, Read};
use cbor4ii::core::types::{Array, Map};
use std::borrow::Cow;

/// The first byte of a map with one entry, which is how a variant that holds anything starts.
const VARIANT_START: u8 = 0xa1;

/// Where the next value comes from.
#[derive(Clone, Copy)]
pub enum Source<'de> {
    /// It is next in the reader.
    Bytes,
    /// It is the blank value of its type: zero, false, empty, `None` or the first variant.
    Blank,
    /// It is this name of a field or a variant, which was not stored.
    Name(&'de str),
}

pub struct Cursor<'de> {
    pub reader: Reader<'de>,
    pub source: Source<'de>,
    /// The CBOR at the next value's place in the default of the whole state, or else nothing.
    default: &'de [u8],
    /// It is `None` if the bytes are to be read just as they are.
    pub growth: Option<Growth>,
    /// Whether each struct so far was stored with just the fields that its type has.
    pub fits_exactly: bool,
}

/// An array that is being read.
pub struct OpenArray<'de> {
    pub remaining: Option<usize>,
    /// The CBOR of the defaults of the remaining elements. Only a tuple has them.
    defaults: &'de [u8],
}

/// A map that is being read. Its stored entries come first, and then the fields that it lacked.
pub struct OpenMap<'de> {
    pub remaining: Option<usize>,
    /// It is `None` if the bytes are being read just as they are.
    gaps: Option<Gaps<'de>>,
}

/// What a map that is being read may turn out to lack.
struct Gaps<'de> {
    /// The known fields that have not been met, last first.
    unmet: Vec<KnownField<'de>>,
    /// The default of the entry whose key was read last.
    entry_default: &'de [u8],
    /// The source of the map itself.
    source: Source<'de>,
    /// The bytes that follow the map. They are set aside here while added fields are being read.
    bytes_after: Option<&'de [u8]>,
}

impl<'de> Cursor<'de> {
    pub fn new(bytes: &'de [u8], default: &'de [u8], growth: Option<Growth>) -> Self {
        Self {
            reader: Reader::new(bytes),
            source: Source::Bytes,
            default,
            growth,
            fits_exactly: true,
        }
    }

    #[inline]
    pub fn has_bytes(&self) -> bool {
        matches!(self.source, Source::Bytes)
    }

    #[inline]
    pub fn scalar<T: Decode<'de> + Default>(&mut self) -> Result<T> {
        if self.has_bytes() { Ok(T::decode(&mut self.reader)?) } else { Ok(T::default()) }
    }

    #[inline]
    pub fn text(&mut self) -> Result<Cow<'de, str>> {
        match self.source {
            Source::Name(name) => Ok(name.into()),
            Source::Bytes | Source::Blank => self.scalar(),
        }
    }

    /// `tuple_length` is the length that the array must have, if it is a tuple.
    pub fn open_array(&mut self, tuple_length: Option<usize>) -> Result<OpenArray<'de>> {
        self.step_in()?;
        let blank_length = Some(tuple_length.unwrap_or(0));
        let remaining = if self.has_bytes() { Array::len(&mut self.reader)? } else { blank_length };
        if tuple_length.is_some() && remaining != tuple_length {
            return Err(CborError::Mismatch);
        }
        let mut defaults = Reader::new(self.default);
        let has_defaults =
            tuple_length.is_some() && !self.default.is_empty() && Array::len(&mut defaults).is_ok();
        Ok(OpenArray { remaining, defaults: if has_defaults { defaults.rest } else { &[] } })
    }

    /// Moves to the next element, and says whether there is one.
    #[inline]
    pub fn next_element(&mut self, array: &mut OpenArray<'de>) -> Result<bool> {
        if self.growth.is_some() {
            self.take_element_default(array)?;
        }
        self.reader.has_next(&mut array.remaining)
    }

    #[inline(never)]
    fn take_element_default(&mut self, array: &mut OpenArray<'de>) -> Result<()> {
        self.default = &[];
        if !array.defaults.is_empty() {
            let mut defaults = Reader::new(array.defaults);
            self.default = defaults.take_value()?;
            array.defaults = defaults.rest;
        }
        Ok(())
    }

    #[inline]
    pub fn open_map(&mut self, owner: Option<StructType>) -> Result<OpenMap<'de>> {
        self.step_in()?;
        // A struct such as `struct Lair;`, which has no fields yet, is written as `()` is.
        let is_empty = !self.has_bytes() || (owner.is_some() && self.reader.skip_if(UNIT));
        let remaining = if is_empty { Some(0) } else { Map::len(&mut self.reader)? };
        if owner.is_some_and(|owner| remaining != Some(owner.fields.len())) {
            self.fits_exactly = false;
        }
        let mut gaps = None;
        if let Some(growth) = &self.growth {
            let unmet = growth.known_fields(owner, self.default)?;
            gaps = Some(Gaps { unmet, entry_default: &[], source: self.source, bytes_after: None });
        }
        Ok(OpenMap { remaining, gaps })
    }

    /// Moves to the key of the next entry, and says whether there is one.
    #[inline]
    pub fn next_key(&mut self, map: &mut OpenMap<'de>) -> Result<bool> {
        let is_stored = self.reader.has_next(&mut map.remaining)?;
        match &mut map.gaps {
            Some(gaps) => Ok(self.next_key_with_gaps(gaps, is_stored)),
            None => Ok(is_stored),
        }
    }

    #[inline(never)]
    fn next_key_with_gaps(&mut self, gaps: &mut Gaps<'de>, is_stored: bool) -> bool {
        self.default = &[];
        gaps.entry_default = &[];
        if is_stored {
            if !gaps.unmet.is_empty()
                && let Some(key) = leading_text(self.reader.rest)
                && let Some(index) = gaps.unmet.iter().rposition(|field| field.name == key)
            {
                gaps.entry_default = gaps.unmet.remove(index).default;
            }
            return true;
        }
        while let Some(field) = gaps.unmet.pop() {
            if field.is_added_if_absent {
                gaps.bytes_after.get_or_insert(self.reader.rest);
                gaps.entry_default = field.default;
                self.source = Source::Name(field.name);
                return true;
            }
        }
        false
    }

    /// Moves to the value of the entry whose key has just been read.
    #[inline]
    pub fn next_value(&mut self, map: &OpenMap<'de>) {
        if let Some(gaps) = &map.gaps {
            self.next_value_with_gaps(gaps);
        }
    }

    #[inline(never)]
    fn next_value_with_gaps(&mut self, gaps: &Gaps<'de>) {
        if gaps.bytes_after.is_none() {
            self.default = gaps.entry_default;
        } else if gaps.entry_default.is_empty() {
            self.source = Source::Blank;
        } else {
            self.source = Source::Bytes;
            self.reader.rest = gaps.entry_default;
        }
    }

    #[inline]
    pub fn close_map(&mut self, map: OpenMap<'de>) {
        if let Some(Gaps { bytes_after: Some(bytes), source, .. }) = map.gaps {
            self.reader.rest = bytes;
            self.source = source;
        }
        self.step_out();
    }

    /// Moves to the name of an enum's variant, and says whether anything is stored after the name.
    pub fn open_variant(&mut self, variants: &'static [&'static str]) -> Result<bool> {
        self.step_in()?;
        if !self.has_bytes() {
            self.source = Source::Name(variants.first().ok_or(CborError::Mismatch)?);
            return Ok(false);
        }
        let has_content = self.reader.skip_if(VARIANT_START);
        if !self.default.is_empty() {
            // The default has a value for what the variant holds only if it is of that variant too.
            let stored_name = leading_text(self.reader.rest);
            self.default = match fields_of(self.default)?.first() {
                Some(variant) if Some(variant.name) == stored_name => variant.value,
                _ => &[],
            };
        }
        Ok(has_content)
    }

    /// Moves to what the variant whose name has just been read holds. A variant that was stored
    /// with nothing in it is blank inside.
    pub fn enter_variant(&mut self, has_content: bool) {
        if !has_content {
            self.source = Source::Blank;
        }
    }

    fn step_in(&mut self) -> Result<()> {
        if self.reader.step_in() { Ok(()) } else { Err(CborError::Mismatch) }
    }

    /// Closes an array or a variant.
    pub fn step_out(&mut self) {
        self.reader.step_out();
    }
}
