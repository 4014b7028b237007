//! The byte format shared by the ABI and the journal: bincode 2, in frames that let types grow.
//!
//! bincode is positional, so anything that may gain a field or a variant travels as a *frame*: a
//! length, then that many bytes. A reader skips bytes it does not expect, gives missing fields
//! their defaults, and reads an unknown variant as `Unknown`. [`record!`](crate::record) and
//! [`choice!`](crate::choice) declare such types. No type on the wire may be recursive.

mod allowance;
mod declare;
#[cfg(test)]
mod tests;
mod values;

pub(crate) use allowance::allot;
pub use values::Bytes;

use crate::Text;
use std::fmt;

/// A value with a place on the wire. Every value takes at least one byte.
pub trait Wire: Sized {
    /// Appends the value.
    fn put(&self, out: &mut Writer);
    /// Reads the next value.
    fn take(input: &mut Reader) -> Result<Self, Malformed>;
}

/// Why bytes could not be read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Malformed(pub &'static str);

/// Whether this is a guest, which reads only the host's messages and spends no fuel checking them.
pub(crate) const FROM_THE_HOST: bool = cfg!(target_arch = "wasm32");

const CUT_SHORT: Malformed = Malformed("it ends in the middle of a value");

impl fmt::Display for Malformed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

impl std::error::Error for Malformed {}

/// The bytes of `value`.
pub fn encode<T: Wire>(value: &T) -> Vec<u8> {
    let mut out = Writer::new(Vec::with_capacity(256));
    value.put(&mut out);
    out.finish()
}

/// The value that fills all of `bytes`.
pub fn decode<T: Wire>(bytes: &[u8]) -> Result<T, Malformed> {
    Reader::new(bytes).finish()
}

/// Where values are written.
pub struct Writer<'a> {
    bytes: Vec<u8>,
    intern: Option<&'a mut dyn FnMut(&str) -> u32>,
}

impl<'a> Writer<'a> {
    /// Appends to `bytes`.
    pub fn new(bytes: Vec<u8>) -> Self {
        Self { bytes, intern: None }
    }

    /// Writes briefly, for a recording: each id and text as the number that `intern` gives it, and
    /// each frame without the fields at its end that are at their defaults.
    pub fn interning(intern: &'a mut dyn FnMut(&str) -> u32) -> Self {
        Self { bytes: Vec::with_capacity(256), intern: Some(intern) }
    }

    /// All that was written.
    pub fn finish(self) -> Vec<u8> {
        self.bytes
    }

    /// Starts a frame, which [`Self::close`] ends.
    #[inline]
    pub fn open(&mut self) -> usize {
        self.bytes.push(0);
        self.bytes.len()
    }

    /// Writes a frame's next field, and moves `needed` past it unless it can be left out.
    #[inline]
    pub fn field<T: Wire + Default + PartialEq>(&mut self, value: &T, needed: &mut usize) {
        value.put(self);
        if !FROM_THE_HOST && (self.intern.is_none() || *value != T::default()) {
            *needed = self.bytes.len();
        }
    }

    /// Ends the frame that began at `start`, with the fields that are `needed`.
    #[inline]
    pub fn close_at(&mut self, start: usize, needed: usize) {
        if !FROM_THE_HOST {
            self.bytes.truncate(needed);
        }
        self.close(start);
    }

    /// Fills in the length of the frame that began at `start`.
    #[inline]
    pub fn close(&mut self, start: usize) {
        match self.bytes.len() - start {
            length @ ..values::FIRST_WIDE => self.bytes[start - 1] = length as u8,
            length => self.widen(start, length),
        }
    }

    #[cold]
    fn widen(&mut self, start: usize, length: usize) {
        let prefix = encode(&(length as u64));
        self.bytes[start - 1] = prefix[0];
        let end = self.bytes.len();
        self.bytes.extend_from_slice(&prefix[1..]);
        self.bytes.copy_within(start..end, start + prefix.len() - 1);
        self.bytes[start..start + prefix.len() - 1].copy_from_slice(&prefix[1..]);
    }

    /// Writes a length, then the bytes.
    pub fn bytes(&mut self, bytes: &[u8]) {
        (bytes.len() as u64).put(self);
        self.bytes.extend_from_slice(bytes);
    }

    pub(crate) fn string(&mut self, text: &str) {
        match &mut self.intern {
            Some(intern) => intern(text).put(self),
            None => self.bytes(text.as_bytes()),
        }
    }
}

/// Where values are read from.
pub struct Reader<'a> {
    bytes: &'a [u8],
    interned: Option<&'a [Text]>,
}

impl<'a> Reader<'a> {
    /// Reads from the start of `bytes`.
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, interned: None }
    }

    /// Reads on, taking each id and text as an index into `interned`.
    pub fn with_interned(self, interned: &'a [Text]) -> Self {
        Self { interned: Some(interned), ..self }
    }

    /// Reads one value, which must be the last.
    pub fn finish<T: Wire>(mut self) -> Result<T, Malformed> {
        let value = allowance::within(|| T::take(&mut self))?;
        if self.bytes.is_empty() { Ok(value) } else { Err(Malformed("bytes follow its end")) }
    }

    /// Reads a length, then that many bytes.
    #[inline]
    pub fn bytes(&mut self) -> Result<&'a [u8], Malformed> {
        let length = u32::take(self)? as usize;
        let (bytes, rest) = self.bytes.split_at_checked(length).ok_or(CUT_SHORT)?;
        self.bytes = rest;
        Ok(bytes)
    }

    /// Steps over a frame, and returns a reader of its inside.
    #[inline]
    pub fn frame(&mut self) -> Result<Reader<'a>, Malformed> {
        Ok(Reader { bytes: self.bytes()?, interned: self.interned })
    }

    /// Reads a frame's next field, or its default if the frame has ended.
    #[inline]
    pub fn field<T: Wire + Default>(&mut self) -> Result<T, Malformed> {
        if self.bytes.is_empty() { Ok(T::default()) } else { T::take(self) }
    }

    pub(crate) fn interned(&mut self) -> Result<Option<&'a Text>, Malformed> {
        let Some(table) = self.interned else { return Ok(None) };
        let text = table.get(u32::take(self)? as usize);
        text.map(Some).ok_or(Malformed("it refers to a name that was never given"))
    }

    pub(crate) fn string(&mut self) -> Result<&'a str, Malformed> {
        let bytes = self.bytes()?;
        if FROM_THE_HOST {
            // SAFETY: a guest decodes only what the host encoded from its own strings.
            return Ok(unsafe { str::from_utf8_unchecked(bytes) });
        }
        str::from_utf8(bytes).map_err(|_| Malformed("a text is not UTF-8"))
    }
}
