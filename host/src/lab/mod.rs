//! Scenarios, and playing without a screen.

pub mod encounters;
mod expect;
mod runner;
mod scenario;
mod sketch;

pub use expect::{Expectation, Failed, Judge};
pub use runner::{Length, Prompted, drive, option_named};
pub use scenario::Scenario;
pub use sketch::sketch;
