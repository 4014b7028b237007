//! Works out which ids of a run have changed, from the `was` of its mods and definitions.
//!
//! [`find_renames`] compares a run's definitions with those that are loaded. Its result is recorded
//! as an event, which `world/apply/renames.rs` applies to everything that holds an id.

mod definitions;
mod find;
mod keys;
mod new_ids;

pub(super) use definitions::{remember_earlier_ids, renamed_definitions};
pub use find::{find_renames, game_once_called};
pub(super) use keys::rename_keys;
pub use new_ids::Renames;
