//! Text that is safe to show.

use crate::wire::{IS_GUEST, Malformed, Reader, Wire, Writer, malformed};
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use std::{fmt, ops};

const MAX_TEXT_BYTES: usize = 8192;

/// Words for a player to read, at most 8 KiB of them.
///
/// A text holds no control character but the line break: each is replaced when the text is made,
/// so none can reach a terminal as a command.
///
/// ```
/// assert_eq!(&*shiver_sdk::Text::from("a\x1b[2Jb"), "a\u{fffd}[2Jb");
/// ```
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Text(Arc<str>);

impl Text {
    /// Makes a text from as much of `text` as fits the limit of 8 KiB.
    #[doc(hidden)]
    pub fn clipped(text: &str) -> Self {
        let clean = Self::from(&text[..text.floor_char_boundary(MAX_TEXT_BYTES)]);
        // A replacement character is longer than what it replaces, so the text may have grown.
        Self(clean[..clean.floor_char_boundary(MAX_TEXT_BYTES)].into())
    }

    pub(super) fn to_arc(&self) -> Arc<str> {
        self.0.clone()
    }

    fn within_limit(text: &str) -> Result<Self, &'static str> {
        let text = Self::from(text);
        if text.len() <= MAX_TEXT_BYTES {
            Ok(text)
        } else {
            Err("a text is over the limit of 8 KiB")
        }
    }
}

/// Whether `c` is a control character other than the line break, or a mark that makes a terminal
/// reorder or break a line.
fn is_terminal_control(c: char) -> bool {
    matches!(c, '\0'..='\t' | '\x0b'..='\x1f' | '\x7f'..='\u{9f}')
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The character that a text holds in place of `c`, if it holds any.
fn make_harmless(c: char) -> Option<char> {
    match c {
        '\r' => None,
        '\t' => Some(' '),
        c if is_terminal_control(c) => Some(char::REPLACEMENT_CHARACTER),
        c => Some(c),
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        if !text.chars().any(is_terminal_control) {
            return Self(text.into());
        }
        Self(text.chars().filter_map(make_harmless).collect::<String>().into())
    }
}

impl From<String> for Text {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl ops::Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.0, f)
    }
}

impl Serialize for Text {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self)
    }
}

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::within_limit(&String::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}

impl Wire for Text {
    fn put(&self, out: &mut Writer) {
        out.string(self);
    }

    fn take(input: &mut Reader) -> Result<Self, Malformed> {
        match input.interned()? {
            Some(text) => Ok(text.clone()),
            None if IS_GUEST => Ok(Self(input.string()?.into())),
            None => Self::within_limit(input.string()?).map_err(malformed),
        }
    }
}
