//! Values that check themselves as they are read, from a mod's data or from a recording.

use crate::diagnostic::{Diagnostic, suggest};
use serde::de::{self, Deserialize, Deserializer, Visitor};
use serde::{Serialize, Serializer};
use shiver_sdk::{Id, Value};
use std::borrow::Borrow;
use std::marker::PhantomData;
use std::{cmp, fmt, ops};
use unicode_width::UnicodeWidthChar;

/// Separates an error's message from its hint, since serde's errors carry only a string.
pub(super) const HINT: &str = "\nhelp: ";

fn invalid<E: de::Error>(message: String, hint: &str) -> E {
    E::custom(format!("{message}{HINT}{hint}"))
}

/// Something that data can refer to by name.
pub trait Kind {
    /// The table that defines it, or the role of the part of a module that it is.
    const TABLE: &'static str;
}

macro_rules! roles {
    ($($role:ident = $name:literal),*) => {$(
        #[doc = concat!("A ", $name, " in a mod's code.")]
        pub enum $role {}

        impl Kind for $role {
            const TABLE: &'static str = $name;
        }
    )*};
}

roles!(
    Brain = "brain",
    Behaviour = "behaviour",
    Generator = "generator",
    Coded = "coded encounter"
);

/// The full id of a `K`. Read from data, a bare name is resolved and an unknown one reported.
pub struct Ref<K>(pub Id, PhantomData<fn() -> K>);

impl<K> From<Id> for Ref<K> {
    fn from(id: Id) -> Self {
        Self(id, PhantomData)
    }
}

impl<K> ops::Deref for Ref<K> {
    type Target = Id;

    fn deref(&self) -> &Id {
        &self.0
    }
}

impl<K> Borrow<str> for Ref<K> {
    fn borrow(&self) -> &str {
        self
    }
}

impl<K> Clone for Ref<K> {
    fn clone(&self) -> Self {
        self.0.clone().into()
    }
}

impl<K> fmt::Debug for Ref<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.0, f)
    }
}

impl<K> PartialEq for Ref<K> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<K> Eq for Ref<K> {}

impl<K> PartialOrd for Ref<K> {
    fn partial_cmp(&self, other: &Self) -> Option<cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl<K> Ord for Ref<K> {
    fn cmp(&self, other: &Self) -> cmp::Ordering {
        self.0.cmp(&other.0)
    }
}

impl<K> Serialize for Ref<K> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl<'de, K: Kind> Deserialize<'de> for Ref<K> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        announced::<_, Id>(deserializer, K::TABLE).map(Self::from)
    }
}

/// Reads a `T` as the newtype `name`, which tells the data reader to resolve it first.
pub(super) fn announced<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
    name: &'static str,
) -> Result<T, D::Error> {
    struct Inner<T>(PhantomData<T>);

    impl<'de, T: Deserialize<'de>> Visitor<'de> for Inner<T> {
        type Value = T;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("a name")
        }

        fn visit_newtype_struct<D: Deserializer<'de>>(self, inner: D) -> Result<T, D::Error> {
            T::deserialize(inner)
        }
    }

    deserializer.deserialize_newtype_struct(name, Inner(PhantomData))
}

/// A whole number from `MIN` to `MAX`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct Num<const MIN: i32, const MAX: i32>(pub i32);

impl<const MIN: i32, const MAX: i32> Default for Num<MIN, MAX> {
    fn default() -> Self {
        Self(0.clamp(MIN, MAX))
    }
}

impl<'de, const MIN: i32, const MAX: i32> Deserialize<'de> for Num<MIN, MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = i64::deserialize(deserializer)?;
        let fits = i32::try_from(number).ok().filter(|number| (MIN..=MAX).contains(number));
        let hint = || format!("the limits are {MIN} and {MAX}");
        fits.map(Self).ok_or_else(|| invalid(format!("{number} is out of range"), &hint()))
    }
}

/// A count or a depth: one number, or `[least, most]`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct NumberRange(pub i32, pub i32);

impl NumberRange {
    pub const ONE: Self = Self(1, 1);

    pub fn range(self) -> ops::RangeInclusive<i32> {
        self.0..=self.1
    }
}

impl<'de> Deserialize<'de> for NumberRange {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(serde::Deserialize)]
        #[serde(untagged, expecting = "expected a number from 0 to 10000, or two as [least, most]")]
        enum Written {
            One(Num<0, 10_000>),
            Two([Num<0, 10_000>; 2]),
        }

        match Written::deserialize(deserializer)? {
            Written::One(only) => Ok(Self(only.0, only.0)),
            Written::Two([least, most]) if least.0 <= most.0 => Ok(Self(least.0, most.0)),
            Written::Two(_) => {
                Err(invalid("this range is empty".into(), "put the lesser number first"))
            }
        }
    }
}

/// A setting's or a property's value.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, serde::Deserialize)]
#[serde(untagged, expecting = "expected true, false, a whole number or a string")]
pub enum Scalar {
    Flag(bool),
    Number(i32),
    Text(shiver_sdk::Text),
}

impl Scalar {
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Flag(_) => "true or false",
            Self::Number(_) => "a whole number",
            Self::Text(_) => "a string",
        }
    }

    pub fn to_value(&self) -> Value {
        match self {
            Self::Flag(flag) => Value::Flag(*flag),
            Self::Number(number) => Value::Number(*number),
            Self::Text(text) => Value::Text(text.clone()),
        }
    }
}

/// One character that takes exactly one column.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(transparent)]
pub struct Glyph(pub char);

impl Glyph {
    pub fn parse(text: &str) -> Result<Self, Diagnostic> {
        match *text.chars().take(2).collect::<Vec<_>>() {
            [c] if c.width() == Some(1) && *shiver_sdk::Text::from(text) == *text && c != '\n' => {
                Ok(Self(c))
            }
            _ => Err(Diagnostic::error(format!("{text:?} is not a glyph"))
                .hint("use one character that is one column wide, such as \"w\"")),
        }
    }
}

/// A colour, written as a name or as `#rrggbb`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Color(pub u8, pub u8, pub u8);

impl Color {
    const NAMED: [(&str, u32); 24] = [
        ("black", 0x00_0000),
        ("dark_gray", 0x6c_6c6c),
        ("dark_grey", 0x6c_6c6c),
        ("gray", 0xa8_a8a8),
        ("grey", 0xa8_a8a8),
        ("white", 0xee_eeee),
        ("red", 0xe0_524c),
        ("orange", 0xf0_9040),
        ("yellow", 0xf0_d060),
        ("gold", 0xe0_b030),
        ("brown", 0xb0_7c48),
        ("green", 0x68_b858),
        ("teal", 0x30_a098),
        ("cyan", 0x58_c8d8),
        ("blue", 0x58_88e8),
        ("purple", 0xa0_70e0),
        ("magenta", 0xd8_60c8),
        ("pink", 0xf0_a0b8),
        ("light_red", 0xff_8880),
        ("light_green", 0xa0_e890),
        ("light_blue", 0x98_c0ff),
        ("dark_red", 0xa0_3030),
        ("dark_green", 0x38_7838),
        ("dark_blue", 0x38_50a8),
    ];

    pub const fn hex(rgb: u32) -> Self {
        Self((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
    }

    pub fn parse(text: &str) -> Result<Self, Diagnostic> {
        let digits = text
            .strip_prefix('#')
            .filter(|it| it.len() == 6 && it.bytes().all(|c| c.is_ascii_hexdigit()));
        let named = || Self::NAMED.iter().find(|(name, _)| *name == text).map(|&(_, rgb)| rgb);
        let rgb = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok()).or_else(named);
        rgb.map(Self::hex).ok_or_else(|| {
            let known = Self::NAMED.iter().map(|&(name, _)| name).chain(["#rrggbb"]);
            Diagnostic::error(format!("unknown colour `{text}`")).hint(suggest(text, known))
        })
    }
}

impl Default for Color {
    fn default() -> Self {
        Self::hex(0xc8_c8c8)
    }
}

impl Serialize for Color {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.to_string())
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.0, self.1, self.2)
    }
}

macro_rules! parsed {
    ($($type:ty),*) => {$(
        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                Self::parse(&String::deserialize(deserializer)?)
                    .map_err(|why| invalid(why.message().into(), why.hint_text()))
            }
        }
    )*};
}

parsed!(Glyph, Color);
