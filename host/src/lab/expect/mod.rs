//! A scenario's `[[expect]]` tables, which say what must be true and when.

mod checker;
mod conditions;
mod expectation;
mod values;

pub use checker::{ExpectationChecker, FailedExpectation};
pub(super) use conditions::Conditions;
pub use expectation::Expectation;
pub(super) use expectation::TimingKeys;
pub(super) use values::ActionName;
