//! A scenario's `[[expect]]` tables, which say what must be true and when.

mod checker;
mod conditions;
mod expectation;
mod values;

pub use checker::{FailedExpectation, Judge};
pub use expectation::Expectation;
pub(super) use values::ActionName;
