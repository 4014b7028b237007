//! The `Wire` trait, and the writer and the reader that its implementations use.

use super::error::{CUT_SHORT, Malformed, malformed};
use super::memory_limit::with_memory_limit;
use super::trust::IS_GUEST;
use crate::Text;

/// The smallest unsigned number that takes more than one byte.
pub(super) const MIN_MULTI_BYTE: usize = 251;

/// A value that can be encoded and decoded. Every value takes at least one byte.
pub trait Wire: Sized {
    /// Appends the value to `out`.
    fn put(&self, out: &mut Writer);
    /// Reads the next value from `input`.
    fn take(input: &mut Reader) -> Result<Self, Malformed>;
}

/// Encodes `value`.
pub fn encode<T: Wire>(value: &T) -> Vec<u8> {
    let mut out = Writer::new(Vec::with_capacity(256));
    value.put(&mut out);
    out.finish()
}

/// Decodes one value, which must fill all of `bytes`.
pub fn decode<T: Wire>(bytes: &[u8]) -> Result<T, Malformed> {
    Reader::new(bytes).finish()
}

/// A buffer that values are encoded into.
pub struct Writer<'a> {
    pub(super) bytes: Vec<u8>,
    /// Gives each id and text the number that is written in its place.
    intern: Option<&'a mut dyn FnMut(&str) -> u32>,
}

impl<'a> Writer<'a> {
    /// Makes a writer that appends to `bytes`.
    pub fn new(bytes: Vec<u8>) -> Self {
        Self { bytes, intern: None }
    }

    /// Makes a writer of the compact form that recordings use. It writes each id and text as the
    /// number that `intern` gives it, and leaves out a frame's last fields while they are at their
    /// defaults.
    pub fn interning(intern: &'a mut dyn FnMut(&str) -> u32) -> Self {
        Self { bytes: Vec::with_capacity(256), intern: Some(intern) }
    }

    /// Returns all that was written.
    pub fn finish(self) -> Vec<u8> {
        self.bytes
    }

    /// Starts a frame and returns the offset of its contents, which [`Self::close`] needs to end
    /// it.
    #[inline]
    pub fn open(&mut self) -> usize {
        self.bytes.push(0);
        self.bytes.len()
    }

    /// Writes a frame's next field. `needed` is the offset up to which the frame must be kept, and
    /// it moves past the field unless the field can be left out. A guest leaves nothing out, and so
    /// does not track it.
    #[cfg_attr(shiver_guest, inline(never))]
    #[cfg_attr(not(shiver_guest), inline)]
    pub fn field<T: Wire + Default + PartialEq>(&mut self, value: &T, needed: &mut usize) {
        value.put(self);
        if !IS_GUEST && (self.intern.is_none() || *value != T::default()) {
            *needed = self.bytes.len();
        }
    }

    /// Ends the frame that began at `start`, and drops the fields after the offset `needed`.
    #[inline]
    pub fn close_at(&mut self, start: usize, needed: usize) {
        if !IS_GUEST {
            self.bytes.truncate(needed);
        }
        self.close(start);
    }

    /// Fills in the length of the frame that began at `start`.
    #[inline]
    pub fn close(&mut self, start: usize) {
        match self.bytes.len() - start {
            length @ ..MIN_MULTI_BYTE => self.bytes[start - 1] = length as u8,
            length => self.write_long_length(start, length),
        }
    }

    /// Writes a frame's length that does not fit the one byte that [`Self::open`] left for it, and
    /// moves the frame's contents along to make room.
    #[cold]
    fn write_long_length(&mut self, start: usize, length: usize) {
        let prefix = encode(&(length as u64));
        self.bytes[start - 1] = prefix[0];
        let end = self.bytes.len();
        self.bytes.extend_from_slice(&prefix[1..]);
        let new_start = start + prefix.len() - 1;
        self.bytes.copy_within(start..end, new_start);
        self.bytes[start..new_start].copy_from_slice(&prefix[1..]);
    }

    /// Writes a length, then the bytes.
    pub fn bytes(&mut self, bytes: &[u8]) {
        (bytes.len() as u64).put(self);
        self.bytes.extend_from_slice(bytes);
    }

    /// Writes an id or a text: as its number if this writer interns, and otherwise in full.
    #[inline]
    pub(crate) fn string(&mut self, text: &str) {
        match &mut self.intern {
            Some(intern) if !IS_GUEST => intern(text).put(self),
            _ => self.bytes(text.as_bytes()),
        }
    }
}

/// A cursor over bytes that values are decoded from.
pub struct Reader<'a> {
    /// The bytes that have not been read yet.
    pub(super) bytes: &'a [u8],
    /// The texts that the numbers in the input stand for, if they were interned.
    interned: Option<&'a [Text]>,
}

impl<'a> Reader<'a> {
    /// Makes a reader that starts at the first of `bytes`.
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, interned: None }
    }

    /// Makes the reader take each id and text from here on as an index into `interned`.
    pub fn with_interned(self, interned: &'a [Text]) -> Self {
        Self { interned: Some(interned), ..self }
    }

    /// Reads one whole value, within the limit on the memory that a value may take.
    pub fn read<T: Wire>(&mut self) -> Result<T, Malformed> {
        with_memory_limit(|| T::take(self))
    }

    /// Reads one value, which must be the last.
    pub fn finish<T: Wire>(mut self) -> Result<T, Malformed> {
        let value = self.read()?;
        if self.bytes.is_empty() { Ok(value) } else { Err(malformed("bytes follow its end")) }
    }

    /// Reads a length, then that many bytes.
    #[inline]
    pub fn bytes(&mut self) -> Result<&'a [u8], Malformed> {
        let length = u32::take(self)? as usize;
        let (bytes, rest) =
            self.bytes.split_at_checked(length).ok_or_else(|| malformed(CUT_SHORT))?;
        self.bytes = rest;
        Ok(bytes)
    }

    /// Steps over a frame, and returns a reader of its contents.
    #[inline]
    pub fn frame(&mut self) -> Result<Reader<'a>, Malformed> {
        Ok(Reader { bytes: self.bytes()?, interned: self.interned })
    }

    /// Reads a frame's next field, or its default if the frame has ended.
    #[inline]
    pub fn field<T: Wire + Default>(&mut self) -> Result<T, Malformed> {
        if self.bytes.is_empty() { Ok(T::default()) } else { T::take(self) }
    }

    /// As [`Self::field`], for a variant of an enum. A guest has one copy of this for each type,
    /// since most variants are rare.
    #[cfg_attr(shiver_guest, inline(never))]
    #[cfg_attr(not(shiver_guest), inline)]
    pub fn variant_field<T: Wire + Default>(&mut self) -> Result<T, Malformed> {
        self.field()
    }

    /// Reads an interned id or text. A reader with no table reads nothing, and gives `None`.
    pub(crate) fn interned(&mut self) -> Result<Option<&'a Text>, Malformed> {
        let Some(table) = self.interned.filter(|_| !IS_GUEST) else { return Ok(None) };
        match table.get(u32::take(self)? as usize) {
            Some(text) => Ok(Some(text)),
            None => Err(malformed("it refers to a name that was never given")),
        }
    }

    /// Reads an id or a text that was written in full.
    pub(crate) fn string(&mut self) -> Result<&'a str, Malformed> {
        let bytes = self.bytes()?;
        if IS_GUEST {
            // SAFETY: a guest decodes only what the host encoded from its own strings.
            return Ok(unsafe { str::from_utf8_unchecked(bytes) });
        }
        str::from_utf8(bytes).map_err(|_| malformed("a text is not UTF-8"))
    }
}
