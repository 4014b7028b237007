//! Scenarios, which are files that describe a small world to play or to test.

mod file;
mod keys;
mod opening;
mod schema;

pub use file::Scenario;
pub use schema::scenario_schema;
