//! Colours, and the names that data can give them.

use super::hinted_error::to_serde_error;
use crate::diagnostic::{Diagnostic, suggest};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::fmt;

struct NamedColor {
    name: &'static str,
    rgb: u32,
}

const NAMED_COLORS: &[NamedColor] = &[
    NamedColor { name: "black", rgb: 0x00_0000 },
    NamedColor { name: "dark_gray", rgb: 0x6c_6c6c },
    NamedColor { name: "dark_grey", rgb: 0x6c_6c6c },
    NamedColor { name: "gray", rgb: 0xa8_a8a8 },
    NamedColor { name: "grey", rgb: 0xa8_a8a8 },
    NamedColor { name: "white", rgb: 0xee_eeee },
    NamedColor { name: "red", rgb: 0xe0_524c },
    NamedColor { name: "orange", rgb: 0xf0_9040 },
    NamedColor { name: "yellow", rgb: 0xf0_d060 },
    NamedColor { name: "gold", rgb: 0xe0_b030 },
    NamedColor { name: "brown", rgb: 0xb0_7c48 },
    NamedColor { name: "green", rgb: 0x68_b858 },
    NamedColor { name: "teal", rgb: 0x30_a098 },
    NamedColor { name: "cyan", rgb: 0x58_c8d8 },
    NamedColor { name: "blue", rgb: 0x58_88e8 },
    NamedColor { name: "purple", rgb: 0xa0_70e0 },
    NamedColor { name: "magenta", rgb: 0xd8_60c8 },
    NamedColor { name: "pink", rgb: 0xf0_a0b8 },
    NamedColor { name: "light_red", rgb: 0xff_8880 },
    NamedColor { name: "light_green", rgb: 0xa0_e890 },
    NamedColor { name: "light_blue", rgb: 0x98_c0ff },
    NamedColor { name: "dark_red", rgb: 0xa0_3030 },
    NamedColor { name: "dark_green", rgb: 0x38_7838 },
    NamedColor { name: "dark_blue", rgb: 0x38_50a8 },
];

/// A colour. Data gives a name or `#rrggbb`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Color {
    pub red: u8,
    pub green: u8,
    pub blue: u8,
}

impl Color {
    pub const fn hex(rgb: u32) -> Self {
        Self { red: (rgb >> 16) as u8, green: (rgb >> 8) as u8, blue: rgb as u8 }
    }

    pub fn parse(text: &str) -> Result<Self, Diagnostic> {
        if let Some(digits) = text.strip_prefix('#')
            && digits.len() == 6
            && digits.bytes().all(|digit| digit.is_ascii_hexdigit())
            && let Ok(rgb) = u32::from_str_radix(digits, 16)
        {
            return Ok(Self::hex(rgb));
        }
        if let Some(color) = NAMED_COLORS.iter().find(|color| color.name == text) {
            return Ok(Self::hex(color.rgb));
        }
        let known = NAMED_COLORS.iter().map(|color| color.name).chain(["#rrggbb"]);
        Err(Diagnostic::error(format!("unknown colour `{text}`")).hint(suggest(text, known)))
    }
}

impl Default for Color {
    fn default() -> Self {
        Self::hex(0xc8_c8c8)
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { red, green, blue } = self;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

impl Serialize for Color {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.to_string())
    }
}

impl<'de> Deserialize<'de> for Color {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        Self::parse(&text).map_err(to_serde_error)
    }
}
