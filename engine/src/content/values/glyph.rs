//! The characters that stand for things on the map.

use super::hinted_error::to_serde_error;
use crate::diagnostic::Diagnostic;
use serde::{Deserialize, Deserializer, Serialize};
use shiver_sdk::Text;
use unicode_width::UnicodeWidthChar;

/// One character that takes exactly one column.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(transparent)]
pub struct Glyph(pub char);

impl Glyph {
    pub fn parse(text: &str) -> Result<Self, Diagnostic> {
        let mut characters = text.chars();
        if let Some(character) = characters.next()
            && characters.next().is_none()
            && character.width() == Some(1)
            && character != '\n'
            // `Text` does not keep characters that are unsafe to show.
            && *Text::from(text) == *text
        {
            return Ok(Self(character));
        }
        Err(Diagnostic::error(format!("{text:?} is not a glyph"))
            .hint("use one character that is one column wide, such as \"w\""))
    }
}

impl<'de> Deserialize<'de> for Glyph {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        Self::parse(&text).map_err(to_serde_error)
    }
}
