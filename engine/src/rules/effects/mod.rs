//! What each effect may ask for, what it costs and what it does.
//!
//! Everything that belongs to one effect is in its `impl EffectRule`. The files are grouped by what
//! the effects act on: `harm`, `stats`, `actors`, `items`, `overrides`, `map`, `messages` and `run`.

mod actors;
mod checker;
mod costs;
mod harm;
mod items;
mod map;
mod messages;
mod overrides;
mod rule;
mod run;
mod stats;
mod visit;

pub use checker::{Checked, Checker, DISTANCE, HIT_POINTS, MAX_EFFECTS, check_count, check_range};
pub use costs::Costs;
pub use harm::attack_of;
pub use rule::Consequence;
pub use visit::{
    apply, check, fill_in_source, is_pointless, is_private, listeners_of_effect, new_id,
    set_new_id, source_of,
};
