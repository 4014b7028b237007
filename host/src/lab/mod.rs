//! Scenarios, playing without a screen, and studying what was played.

pub mod arena;
mod capture;
pub mod encounters;
mod expect;
mod runner;
mod scenario;
mod seeds;
pub mod sim;
mod stage;

pub use capture::capture;
pub use expect::{Expectation, Failed, Judge};
pub use runner::{Length, Prompted, drive, option_named};
pub use scenario::Scenario;
pub use seeds::Seeds;
pub use stage::Stage;
