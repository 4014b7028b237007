//! A range of seeds, written `A..B`.

use std::ops::RangeInclusive;
use std::str::FromStr;

/// From A up to B, leaving out B. It is never empty.
#[derive(Debug, Clone, PartialEq, serde::Deserialize)]
#[serde(try_from = "String")]
pub struct Seeds(pub RangeInclusive<u64>);

impl Seeds {
    const MOST: u128 = 1_000_000;

    pub fn count(&self) -> u64 {
        self.0.end() - self.0.start() + 1
    }
}

impl FromStr for Seeds {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let ends = text.split_once("..").and_then(|(a, b)| a.parse().ok().zip(b.parse().ok()));
        let (first, end): (u64, u128) =
            ends.ok_or("seeds are written A..B, as in 0..100, which leaves out 100")?;
        match (end.saturating_sub(first.into()), u64::try_from(end.saturating_sub(1))) {
            (0, _) => Err("there are no seeds in it, since A..B leaves out B".into()),
            (..=Self::MOST, Ok(last)) => Ok(Self(first..=last)),
            (_, Ok(_)) => Err(format!("it is over the limit of {} seeds; split it up", Self::MOST)),
            (_, Err(_)) => Err(format!("the last seed is {}", u64::MAX)),
        }
    }
}

impl TryFrom<String> for Seeds {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}
