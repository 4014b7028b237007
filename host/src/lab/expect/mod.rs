//! A scenario's `[[expect]]` tables, which say what must be true and when.

mod checker;
mod compare;
mod conditions;
mod expectation;
mod refusals;
mod undefined;
mod vacuity;
mod values;

pub use checker::{ExpectationChecker, FailedExpectation};
pub(super) use conditions::Conditions;
pub use expectation::Expectation;
pub(super) use expectation::TimingKeys;
pub(super) use refusals::{RefusalStreak, RefusalStreaks};
pub(super) use vacuity::can_fail;
pub(super) use values::ActionName;
