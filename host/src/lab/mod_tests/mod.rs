//! A mod's tests, which are the scenarios and recordings under its `tests/`.

mod coverage;
mod find;
mod junit;
mod runner;

pub use coverage::NotReached;
pub use find::find_tests;
pub use junit::{JunitCase, check_can_write_junit, write_junit};
pub use runner::{ModTestResult, ModTestRunner};
