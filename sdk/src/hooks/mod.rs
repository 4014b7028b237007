//! The traits that a mod implements, and what their methods are given.

mod behaviour;
mod bot;
mod context;
mod effects;
mod encounter;
mod generator;
mod memory;
mod migration;
mod monster;
mod omniscient;
mod queries;

pub(crate) use {
    behaviour::run_behaviour, bot::run_bot, encounter::run_encounter, generator::run_generator,
    migration::run_migration, monster::run_monster,
};

pub use behaviour::{Behaviour, Field, Verdict};
pub use bot::Bot;
pub use context::Context;
pub use encounter::{Encounter, Step};
pub use generator::{Generator, Level};
pub use memory::Memory;
pub use migration::{Migration, OldState};
pub use monster::{Monster, Turn};
pub use omniscient::Omniscient;

pub(crate) use memory::{changed, recall, remember};
