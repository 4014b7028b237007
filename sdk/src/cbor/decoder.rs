//! Implements serde's `Deserializer`, by giving it whatever a [`Cursor`] is at.

use super::cursor::{Cursor, OpenArray, OpenMap, Source};
use super::error::{CborError, Result};
use super::growth::StructType;
use super::reader::{SOME_TAG, UNIT};
use cbor4ii::core::dec::{Decode, if_major};
use cbor4ii::core::types::Bytes;
use cbor4ii::core::{major, marker};
use serde::de::{self, DeserializeSeed, Deserializer, Visitor};
use std::borrow::Cow;

const LARGE_POSITIVE_TAG: u8 = 0xc2;
const LARGE_NEGATIVE_TAG: u8 = 0xc3;

fn read_array<'de, V: Visitor<'de>>(
    cursor: &mut Cursor<'de>,
    tuple_length: Option<usize>,
    visitor: V,
) -> Result<V::Value> {
    let array = cursor.open_array(tuple_length)?;
    let value = visitor.visit_seq(Elements { cursor, array });
    cursor.step_out();
    value
}

fn read_map<'de, V: Visitor<'de>>(
    cursor: &mut Cursor<'de>,
    owner: Option<StructType>,
    visitor: V,
) -> Result<V::Value> {
    let mut map = cursor.open_map(owner)?;
    let mut value = visitor.visit_map(Entries { cursor, map: &mut map });
    cursor.close_map(map);
    if let Err(error) = &mut value
        && let Some(growth) = &mut cursor.growth
        && owner.is_some()
    {
        *error = growth.learn_from(*error, owner);
    }
    value
}

macro_rules! deserialize_scalars {
    ($($method:ident => $visit:ident,)*) => {$(
        #[inline]
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            visitor.$visit(self.scalar()?)
        }
    )*};
}

impl<'de> Deserializer<'de> for &mut Cursor<'de> {
    type Error = CborError;

    deserialize_scalars! {
        deserialize_bool => visit_bool,
        deserialize_i8 => visit_i8,
        deserialize_i16 => visit_i16,
        deserialize_i32 => visit_i32,
        deserialize_i64 => visit_i64,
        deserialize_i128 => visit_i128,
        deserialize_u8 => visit_u8,
        deserialize_u16 => visit_u16,
        deserialize_u32 => visit_u32,
        deserialize_u64 => visit_u64,
        deserialize_u128 => visit_u128,
        deserialize_f32 => visit_f32,
        deserialize_f64 => visit_f64,
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let byte = match self.source {
            Source::Bytes => self.reader.peek()?,
            Source::Name(name) => return visitor.visit_borrowed_str(name),
            // A type that does not say what it wants has no blank value.
            Source::Blank => return Err(CborError::Mismatch),
        };
        match (if_major(byte), byte) {
            (major::UNSIGNED, _) => self.deserialize_u64(visitor),
            (major::NEGATIVE, _) => {
                let number: i128 = self.scalar()?;
                match i64::try_from(number) {
                    Ok(number) => visitor.visit_i64(number),
                    Err(_) => visitor.visit_i128(number),
                }
            }
            (major::BYTES, _) => self.deserialize_bytes(visitor),
            (major::STRING, _) => self.deserialize_str(visitor),
            (major::ARRAY, _) => self.deserialize_seq(visitor),
            (major::MAP, _) => self.deserialize_map(visitor),
            (_, LARGE_POSITIVE_TAG) => self.deserialize_u128(visitor),
            (_, LARGE_NEGATIVE_TAG) => self.deserialize_i128(visitor),
            (_, marker::FALSE | marker::TRUE) => self.deserialize_bool(visitor),
            (_, marker::NULL | marker::UNDEFINED | SOME_TAG) => self.deserialize_option(visitor),
            (_, marker::F32) => self.deserialize_f32(visitor),
            (_, marker::F64) => self.deserialize_f64(visitor),
            _ => Err(CborError::Mismatch),
        }
    }

    fn deserialize_char<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.source {
            Source::Blank => visitor.visit_char(char::default()),
            Source::Bytes | Source::Name(_) => self.deserialize_str(visitor),
        }
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_str(&self.text()?)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.deserialize_str(visitor)
    }

    fn deserialize_identifier<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.deserialize_str(visitor)
    }

    fn deserialize_bytes<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if !self.has_bytes() {
            return visitor.visit_bytes(&[]);
        }
        visitor.visit_bytes(&<Bytes<Cow<[u8]>>>::decode(&mut self.reader)?.0)
    }

    fn deserialize_byte_buf<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.deserialize_bytes(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if !self.has_bytes()
            || self.reader.skip_if(marker::NULL)
            || self.reader.skip_if(marker::UNDEFINED)
        {
            return visitor.visit_none();
        }
        self.reader.skip_if(SOME_TAG);
        visitor.visit_some(self)
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if self.has_bytes() && !self.reader.skip_if(UNIT) {
            return Err(CborError::Mismatch);
        }
        visitor.visit_unit()
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value> {
        // The struct may have lost its last field.
        if self.has_bytes() && if_major(self.reader.peek()?) == major::MAP {
            return self.deserialize_ignored_any(visitor);
        }
        self.deserialize_unit(visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        read_array(self, None, visitor)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value> {
        read_array(self, Some(length), visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &str,
        length: usize,
        visitor: V,
    ) -> Result<V::Value> {
        read_array(self, Some(length), visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        read_map(self, None, visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        read_map(self, Some(StructType { name, fields }), visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        let source = self.source;
        let has_content = self.open_variant(variants)?;
        let value = visitor.visit_enum(Variant { cursor: self, enum_name: name, has_content });
        self.source = source;
        self.step_out();
        value
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.fits_exactly = false;
        if self.has_bytes() {
            self.reader.take_value()?;
        }
        visitor.visit_unit()
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

struct Elements<'a, 'de> {
    cursor: &'a mut Cursor<'de>,
    array: OpenArray<'de>,
}

impl<'de> de::SeqAccess<'de> for Elements<'_, 'de> {
    type Error = CborError;

    #[inline]
    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>> {
        if !self.cursor.next_element(&mut self.array)? {
            return Ok(None);
        }
        seed.deserialize(&mut *self.cursor).map(Some)
    }

    fn size_hint(&self) -> Option<usize> {
        self.array.remaining
    }
}

struct Entries<'a, 'de> {
    cursor: &'a mut Cursor<'de>,
    map: &'a mut OpenMap<'de>,
}

impl<'de> de::MapAccess<'de> for Entries<'_, 'de> {
    type Error = CborError;

    #[inline]
    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>> {
        if !self.cursor.next_key(self.map)? {
            return Ok(None);
        }
        seed.deserialize(&mut *self.cursor).map(Some)
    }

    #[inline]
    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value> {
        self.cursor.next_value(self.map);
        seed.deserialize(&mut *self.cursor)
    }

    fn size_hint(&self) -> Option<usize> {
        self.map.remaining
    }
}

struct Variant<'a, 'de> {
    cursor: &'a mut Cursor<'de>,
    enum_name: &'static str,
    has_content: bool,
}

impl<'de> de::EnumAccess<'de> for Variant<'_, 'de> {
    type Error = CborError;
    type Variant = Self;

    fn variant_seed<V: DeserializeSeed<'de>>(self, seed: V) -> Result<(V::Value, Self)> {
        let variant = seed.deserialize(&mut *self.cursor)?;
        self.cursor.enter_variant(self.has_content);
        Ok((variant, self))
    }
}

impl<'de> de::VariantAccess<'de> for Variant<'_, 'de> {
    type Error = CborError;

    fn unit_variant(self) -> Result<()> {
        // The variant may have lost its last field.
        if self.has_content {
            self.cursor.reader.take_value()?;
        }
        Ok(())
    }

    fn newtype_variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Result<T::Value> {
        seed.deserialize(self.cursor)
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value> {
        read_array(self.cursor, Some(length), visitor)
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        read_map(self.cursor, Some(StructType { name: self.enum_name, fields }), visitor)
    }
}
