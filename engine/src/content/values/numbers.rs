//! Whole numbers with limits, and ranges of them.

use super::hinted_error::to_serde_error;
use crate::diagnostic::Diagnostic;
use serde::{Deserialize, Deserializer, Serialize};
use std::ops::RangeInclusive;

/// How far something shines.
pub type Shine = Num<0, MAX_SHINE>;
pub const MAX_SHINE: i32 = 32;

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
        let written = i64::deserialize(deserializer)?;
        if let Ok(number) = i32::try_from(written)
            && (MIN..=MAX).contains(&number)
        {
            return Ok(Self(number));
        }
        let problem = Diagnostic::error(format!("{written} is out of range"));
        Err(to_serde_error(problem.hint(format!("the limits are {MIN} and {MAX}"))))
    }
}

/// The least and the most of a count or a depth. Data gives one number, or `[least, most]`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct NumberRange(pub i32, pub i32);

impl NumberRange {
    pub const ONE: Self = Self(1, 1);

    pub fn range(self) -> RangeInclusive<i32> {
        self.0..=self.1
    }
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a number from 0 to 10000, or two as [least, most]")]
enum WrittenRange {
    One(Num<0, 10_000>),
    Two([Num<0, 10_000>; 2]),
}

impl<'de> Deserialize<'de> for NumberRange {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match WrittenRange::deserialize(deserializer)? {
            WrittenRange::One(Num(only)) => Ok(Self(only, only)),
            WrittenRange::Two([Num(least), Num(most)]) if least <= most => Ok(Self(least, most)),
            WrittenRange::Two(_) => {
                let problem = Diagnostic::error("this range is empty");
                Err(to_serde_error(problem.hint("put the lesser number first")))
            }
        }
    }
}
