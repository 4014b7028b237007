//! Scenarios, which are files that describe a small world to play or to test.

mod file;
mod keys;
mod opening;

pub use file::Scenario;
