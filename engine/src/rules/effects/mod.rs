//! What each effect may ask for, what it costs and what it does.
//!
//! Everything that belongs to one effect is in its `impl EffectRule`. The files are grouped by what
//! the effects act on: `stats`, `actors`, `items`, `map`, `messages` and `run`.

mod actors;
mod checker;
mod costs;
mod items;
mod map;
mod messages;
mod rule;
mod run;
mod stats;
mod visit;

pub use checker::{Checked, Checker, MAX_EFFECTS, MAX_STATE_BYTES, check_count, check_range};
pub use costs::Costs;
pub use visit::{apply, check, is_pointless, is_private, listeners_of_effect, new_id, set_new_id};
