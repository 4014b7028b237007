//! Compares what is expected with what is found, and puts a difference into words.

use super::values::ExpectedNumber;
use shiver_sdk::Id;
use std::collections::BTreeSet;
use std::fmt::{Debug, Display};

/// The error says what was expected and what happened.
pub type ConditionResult = Result<(), String>;

pub fn check_number(
    what: impl Display,
    expected: ExpectedNumber,
    found: impl TryInto<i64>,
) -> ConditionResult {
    let found = found.try_into().unwrap_or(i64::MAX);
    if expected.matches(found) {
        return Ok(());
    }
    Err(format!("expected {what} to be {expected}, but it is {found}"))
}

/// Passes if nothing is expected.
pub fn check_equal<T: PartialEq + Debug>(
    what: &str,
    expected: Option<T>,
    found: T,
) -> ConditionResult {
    let Some(expected) = expected else { return Ok(()) };
    if expected == found {
        return Ok(());
    }
    Err(format!("expected {what} to be {expected:?}, but it is {found:?}"))
}

/// Passes if nothing is expected.
pub fn check_includes<'a>(
    what: &str,
    expected: Option<&Id>,
    found: impl Iterator<Item = &'a Id>,
) -> ConditionResult {
    let Some(expected) = expected else { return Ok(()) };
    let found: BTreeSet<&Id> = found.collect();
    if found.contains(expected) {
        return Ok(());
    }
    Err(format!("expected {what} to include `{expected}`, but found {found:?}"))
}
