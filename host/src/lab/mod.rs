//! Scenarios, and playing without a screen.

mod expect;
mod runner;
mod scenario;
mod sketch;

pub use expect::{Expectation, Failed, Judge};
pub use runner::{Length, drive};
pub use scenario::Scenario;
pub use sketch::sketch;
