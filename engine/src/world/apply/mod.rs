//! The one place where a world changes. It rolls no dice, consults no rule and calls no mod.
//!
//! `world.rs` holds [`World`] and its match over every event. Each arm calls a function of `run`,
//! `renames`, `levels`, `actors`, `items`, `overrides` or `encounters`. Restoring a [`Snapshot`] uses
//! the same functions.

mod actors;
mod checks;
mod chronicle;
mod encounters;
mod items;
mod levels;
mod overrides;
mod renames;
mod run;
mod snapshot;
mod world;

pub use snapshot::Snapshot;
pub use world::{World, WorldCheckpoint};
