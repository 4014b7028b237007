//! A range of seeds, written `A..B`.

use std::ops::RangeInclusive;
use std::str::FromStr;

const MAX_SEEDS: u128 = 1_000_000;

/// The seeds from A up to B, leaving out B. There is always at least one.
#[derive(Debug, Clone, PartialEq, serde::Deserialize)]
#[serde(try_from = "String")]
pub struct SeedRange {
    first: u64,
    last: u64,
}

impl SeedRange {
    pub fn first(&self) -> u64 {
        self.first
    }

    pub fn count(&self) -> u64 {
        self.last - self.first + 1
    }

    pub fn all(&self) -> RangeInclusive<u64> {
        self.first..=self.last
    }
}

impl FromStr for SeedRange {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let malformed = || "seeds are written A..B, as in 0..100, which leaves out 100".to_owned();
        let (first, end) = text.split_once("..").ok_or_else(malformed)?;
        let first: u64 = first.parse().map_err(|_| malformed())?;
        // The end is left out, so it can be one more than the largest seed.
        let end: u128 = end.parse().map_err(|_| malformed())?;

        let count = end.saturating_sub(first.into());
        if count == 0 {
            return Err("there are no seeds in it, since A..B leaves out B".into());
        }
        let Ok(last) = u64::try_from(end - 1) else {
            return Err(format!("the last seed is {}", u64::MAX));
        };
        if count > MAX_SEEDS {
            return Err(format!("it is over the limit of {MAX_SEEDS} seeds; split it up"));
        }
        Ok(Self { first, last })
    }
}

impl TryFrom<String> for SeedRange {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}
