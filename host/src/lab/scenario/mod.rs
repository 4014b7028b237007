//! Scenarios, which are files that describe a small world to play or to test.

mod commands;
mod file;
mod keys;
mod opening;
mod profile;
mod schema;

pub(super) use commands::{Aim, CommandLine, CommandList, WrittenCommand};
pub use file::Scenario;
pub use schema::scenario_schema;
