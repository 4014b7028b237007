//! Writes a value as CBOR.

use super::error::{CborError, Result};
use super::reader::SOME_TAG;
use cbor4ii::core::enc::{self, Encode};
use cbor4ii::core::error::Never;
use cbor4ii::core::marker;
use cbor4ii::core::types::{Array, Bytes, Map, Null};
use serde::ser::{self, Serialize, Serializer};

/// It is `None` if the type's own code refuses to serialize `value`.
#[inline(never)]
pub fn encode(value: &impl Serialize) -> Option<Vec<u8>> {
    let mut encoder = Encoder { bytes: Vec::with_capacity(64) };
    value.serialize(&mut encoder).ok()?;
    Some(encoder.bytes)
}

struct Encoder {
    bytes: Vec<u8>,
}

/// An array or a map that is being written.
struct Container<'a> {
    encoder: &'a mut Encoder,
    /// One whose length was not known at its start ends with a marker.
    needs_end_marker: bool,
}

impl enc::Write for Encoder {
    type Error = Never;

    #[inline]
    fn push(&mut self, bytes: &[u8]) -> std::result::Result<(), Never> {
        // Most writes are of one byte, for which a copy would cost several times the fuel.
        match bytes {
            [byte] => self.bytes.push(*byte),
            _ => self.bytes.extend_from_slice(bytes),
        }
        Ok(())
    }
}

impl Encoder {
    #[inline]
    fn put(&mut self, value: impl Encode) -> Result<()> {
        Ok(value.encode(self)?)
    }

    /// A variant that holds anything is a map with one entry, whose key is the variant's name.
    fn start_variant(&mut self, variant: &str) -> Result<()> {
        Map::bounded(1, self)?;
        self.put(variant)
    }
}

macro_rules! serialize_scalars {
    ($($method:ident($type:ty))*) => {$(
        #[inline]
        fn $method(self, value: $type) -> Result<()> {
            self.put(value)
        }
    )*};
}

impl<'a> Serializer for &'a mut Encoder {
    type Ok = ();
    type Error = CborError;
    type SerializeSeq = Container<'a>;
    type SerializeTuple = Container<'a>;
    type SerializeTupleStruct = Container<'a>;
    type SerializeTupleVariant = Container<'a>;
    type SerializeMap = Container<'a>;
    type SerializeStruct = Container<'a>;
    type SerializeStructVariant = Container<'a>;

    serialize_scalars! {
        serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64)
        serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64)
        serialize_i128(i128) serialize_u128(u128) serialize_f32(f32) serialize_f64(f64)
        serialize_bool(bool) serialize_str(&str)
    }

    fn serialize_char(self, value: char) -> Result<()> {
        self.serialize_str(value.encode_utf8(&mut [0; 4]))
    }

    fn serialize_bytes(self, value: &[u8]) -> Result<()> {
        self.put(Bytes(value))
    }

    /// The library cuts a long text into pieces here, and stored state must keep those bytes.
    fn collect_str<T: std::fmt::Display + ?Sized>(self, value: &T) -> Result<()> {
        cbor4ii::serde::Serializer::new(self).collect_str(value).map_err(|_| CborError::Mismatch)
    }

    fn serialize_none(self) -> Result<()> {
        self.put(Null)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<()> {
        let start = self.bytes.len();
        value.serialize(&mut *self)?;
        if matches!(self.bytes.get(start), Some(&(marker::NULL | SOME_TAG))) {
            // The value is only tags and then a null, so the new tag can go just before the null.
            self.bytes.pop();
            self.bytes.extend_from_slice(&[SOME_TAG, marker::NULL]);
        }
        Ok(())
    }

    fn serialize_unit(self) -> Result<()> {
        Ok(Array::bounded(0, self)?)
    }

    fn serialize_unit_struct(self, _: &str) -> Result<()> {
        self.serialize_unit()
    }

    fn serialize_unit_variant(self, _: &str, _: u32, variant: &str) -> Result<()> {
        self.put(variant)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Result<()> {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &str,
        _: u32,
        variant: &str,
        value: &T,
    ) -> Result<()> {
        self.start_variant(variant)?;
        value.serialize(self)
    }

    fn serialize_seq(self, length: Option<usize>) -> Result<Container<'a>> {
        match length {
            Some(length) => Array::bounded(length, self)?,
            None => Array::unbounded(self)?,
        }
        Ok(Container { encoder: self, needs_end_marker: length.is_none() })
    }

    fn serialize_tuple(self, length: usize) -> Result<Container<'a>> {
        self.serialize_seq(Some(length))
    }

    fn serialize_tuple_struct(self, _: &str, length: usize) -> Result<Container<'a>> {
        self.serialize_seq(Some(length))
    }

    fn serialize_tuple_variant(
        self,
        _: &str,
        _: u32,
        variant: &str,
        length: usize,
    ) -> Result<Container<'a>> {
        self.start_variant(variant)?;
        self.serialize_seq(Some(length))
    }

    #[inline]
    fn serialize_map(self, length: Option<usize>) -> Result<Container<'a>> {
        match length {
            Some(length) => Map::bounded(length, self)?,
            None => Map::unbounded(self)?,
        }
        Ok(Container { encoder: self, needs_end_marker: length.is_none() })
    }

    #[inline]
    fn serialize_struct(self, _: &str, length: usize) -> Result<Container<'a>> {
        self.serialize_map(Some(length))
    }

    fn serialize_struct_variant(
        self,
        _: &str,
        _: u32,
        variant: &str,
        length: usize,
    ) -> Result<Container<'a>> {
        self.start_variant(variant)?;
        self.serialize_map(Some(length))
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

/// Implements one of serde's traits for [`Container`]. Each listed method writes the name that it
/// is given, if it is given one, and then its value.
macro_rules! implement_for_container {
    ($trait:ident: $($method:ident($($name:ident)?)),+) => {
        impl ser::$trait for Container<'_> {
            type Ok = ();
            type Error = CborError;

            $(#[inline] fn $method<T: Serialize + ?Sized>(
                &mut self,
                $($name: &'static str,)?
                value: &T,
            ) -> Result<()> {
                $(self.encoder.put($name)?;)?
                value.serialize(&mut *self.encoder)
            })+

            fn end(self) -> Result<()> {
                if self.needs_end_marker {
                    self.encoder.bytes.push(marker::BREAK);
                }
                Ok(())
            }
        }
    };
}

implement_for_container!(SerializeSeq: serialize_element());
implement_for_container!(SerializeTuple: serialize_element());
implement_for_container!(SerializeTupleStruct: serialize_field());
implement_for_container!(SerializeTupleVariant: serialize_field());
implement_for_container!(SerializeMap: serialize_key(), serialize_value());
implement_for_container!(SerializeStruct: serialize_field(name));
implement_for_container!(SerializeStructVariant: serialize_field(name));
