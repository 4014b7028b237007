//! The types of single values in data. Each checks itself as it is deserialized.

mod color;
mod glyph;
mod hinted_error;
mod numbers;
mod reference;
mod scalar;

pub use color::Color;
pub use glyph::Glyph;
pub use hinted_error::split_hint;
pub use numbers::{MAX_SHINE, Num, NumberRange, Shine};
pub use reference::{
    Behaviour, Behaviours, Brain, CodedEncounter, CodedRules, Generator, LevelName, Ref, Referable,
    deserialize_tagged,
};
pub use scalar::Scalar;
