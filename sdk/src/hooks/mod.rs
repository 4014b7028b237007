//! The traits that a mod implements, and what their methods are given.

mod behaviour;
mod bot;
mod context;
mod effects;
mod encounter;
mod export;
mod generator;
mod memory;
mod migration;
mod monster;
mod omniscient;
mod queries;
mod rules;

pub use behaviour::{Behaviour, Field, Verdict};
pub use bot::Bot;
pub use context::Context;
pub use encounter::{Encounter, Step};
pub use generator::{Generator, Level};
pub use memory::Memory;
pub use migration::{Migration, OldState};
pub use monster::{Monster, Turn};
pub use omniscient::Omniscient;
pub use rules::Rules;

// The test kit runs hooks with these.
pub(crate) use behaviour::run_behaviour;
pub(crate) use encounter::run_encounter;
pub(crate) use generator::run_generator;
pub(crate) use memory::{decode_memory, encode_memory};
pub(crate) use monster::run_monster;
pub(crate) use rules::run_rules;
