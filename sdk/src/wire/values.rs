//! Encodes and decodes numbers, lists and options. This is the only file that names bincode.

use super::codec::{MIN_MULTI_BYTE, Reader, Wire, Writer};
use super::error::{CUT_SHORT, Malformed, malformed};
use super::memory_limit::charge_memory;
use bincode::config::standard;
use bincode::error::DecodeError;

/// The most memory that one decoded list may take.
const MAX_LIST_BYTES: usize = 64 << 20;

#[inline(never)]
fn put_multi_byte<T: bincode::Encode>(value: T, out: &mut Writer) {
    let mut bytes = [0; 9];
    let length = bincode::encode_into_slice(value, &mut bytes, standard()).unwrap_or_default();
    out.bytes.extend_from_slice(&bytes[..length]);
}

#[inline(never)]
fn take_multi_byte<T: bincode::Decode<()>>(input: &mut Reader) -> Result<T, Malformed> {
    match bincode::decode_from_slice(input.bytes, standard()) {
        Ok((value, length)) => {
            input.bytes = &input.bytes[length..];
            Ok(value)
        }
        Err(DecodeError::UnexpectedEnd { .. }) => Err(malformed(CUT_SHORT)),
        Err(_) => Err(malformed("a number is not in bincode's form")),
    }
}

/// Implements [`Wire`] for integer types. Nearly every number fits one byte, and that case is
/// handled inline, without bincode, to save a guest's fuel.
macro_rules! impl_wire_for_integers {
    ($($type:ty: $to_unsigned:expr, $from_byte:expr;)*) => {$(
        impl Wire for $type {
            #[inline]
            fn put(&self, out: &mut Writer) {
                let unsigned = $to_unsigned(*self);
                if unsigned < MIN_MULTI_BYTE as u64 {
                    out.bytes.push(unsigned as u8);
                } else {
                    put_multi_byte(*self, out);
                }
            }

            #[inline]
            fn take(input: &mut Reader) -> Result<Self, Malformed> {
                match input.bytes {
                    [byte, rest @ ..] if usize::from(*byte) < MIN_MULTI_BYTE => {
                        input.bytes = rest;
                        Ok($from_byte(*byte))
                    }
                    _ => take_multi_byte(input),
                }
            }
        }
    )*};
}

impl_wire_for_integers! {
    u16: u64::from, u16::from;
    u32: u64::from, u32::from;
    u64: u64::from, u64::from;
    i32: zigzag, unzigzag;
}

/// Maps 0, -1, 1, -2, … to 0, 1, 2, 3, …, so that a small negative number takes one byte too.
fn zigzag(number: i32) -> u64 {
    u64::from(((number << 1) ^ (number >> 31)) as u32)
}

fn unzigzag(byte: u8) -> i32 {
    i32::from(byte >> 1) ^ -i32::from(byte & 1)
}

impl Wire for u8 {
    #[inline]
    fn put(&self, out: &mut Writer) {
        out.bytes.push(*self);
    }

    #[inline]
    fn take(input: &mut Reader) -> Result<Self, Malformed> {
        input.bytes.split_off_first().copied().ok_or_else(|| malformed(CUT_SHORT))
    }
}

impl Wire for bool {
    #[inline]
    fn put(&self, out: &mut Writer) {
        u8::from(*self).put(out);
    }

    #[inline]
    fn take(input: &mut Reader) -> Result<Self, Malformed> {
        match u8::take(input)? {
            0 => Ok(false),
            1 => Ok(true),
            _ => Err(malformed("a flag is neither 0 nor 1")),
        }
    }
}

impl Wire for char {
    fn put(&self, out: &mut Writer) {
        u32::from(*self).put(out);
    }

    fn take(input: &mut Reader) -> Result<Self, Malformed> {
        char::from_u32(u32::take(input)?).ok_or_else(|| malformed("a glyph is not a character"))
    }
}

impl<T: Wire> Wire for Option<T> {
    fn put(&self, out: &mut Writer) {
        self.is_some().put(out);
        if let Some(value) = self {
            value.put(out);
        }
    }

    fn take(input: &mut Reader) -> Result<Self, Malformed> {
        if bool::take(input)? { T::take(input).map(Some) } else { Ok(None) }
    }
}

impl<T: Wire> Wire for Box<T> {
    fn put(&self, out: &mut Writer) {
        T::put(self, out);
    }

    fn take(input: &mut Reader) -> Result<Self, Malformed> {
        charge_memory::<T>(1)?;
        T::take(input).map(Box::new)
    }
}

impl<A: Wire, B: Wire> Wire for (A, B) {
    fn put(&self, out: &mut Writer) {
        self.0.put(out);
        self.1.put(out);
    }

    fn take(input: &mut Reader) -> Result<Self, Malformed> {
        Ok((A::take(input)?, B::take(input)?))
    }
}

impl<T: Wire> Wire for Vec<T> {
    fn put(&self, out: &mut Writer) {
        (self.len() as u64).put(out);
        for value in self {
            value.put(out);
        }
    }

    fn take(input: &mut Reader) -> Result<Self, Malformed> {
        let length = u32::take(input)? as usize;
        // Every value takes at least one byte, so a list cannot be longer than the input.
        if length > input.bytes.len() {
            return Err(malformed(CUT_SHORT));
        }
        if length.saturating_mul(size_of::<T>()) > MAX_LIST_BYTES {
            return Err(malformed("a list would take over 64 MiB"));
        }
        charge_memory::<T>(length)?;
        let mut values = Vec::with_capacity(length);
        for _ in 0..length {
            values.push(T::take(input)?);
        }
        Ok(values)
    }
}

/// Bytes that are copied in one go, where a `Vec<u8>` would be read one at a time.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Bytes(pub Vec<u8>);

impl Wire for Bytes {
    fn put(&self, out: &mut Writer) {
        out.bytes(&self.0);
    }

    fn take(input: &mut Reader) -> Result<Self, Malformed> {
        Ok(Self(input.bytes()?.to_vec()))
    }
}

#[cfg(test)]
mod tests {
    use crate::wire::{decode, encode};
    use bincode::config::standard;

    #[test]
    fn the_one_byte_path_agrees_with_bincode() {
        for n in (-70_000..70_000).chain([i32::MIN, i32::MAX]) {
            let value = (n, (n as u32, (Some(n as u16), vec![n as u64])));
            let bytes = bincode::encode_to_vec(&value, standard()).unwrap();
            assert_eq!(encode(&value), bytes);
            assert_eq!(decode(&bytes), Ok(value));
        }
    }

    #[test]
    fn a_frame_is_a_bincode_byte_string() {
        for length in [0, 1, 250, 251, 65_535, 65_536] {
            let inside: Vec<u8> = (0..length).map(|n| n as u8).collect();
            let mut out = crate::wire::Writer::new(Vec::new());
            let start = out.open();
            out.bytes.extend(&inside);
            out.close(start);
            assert_eq!(out.finish(), bincode::encode_to_vec(&inside, standard()).unwrap());
        }
    }
}
