//! Encounters: when one opens, what a choice does, and how it closes. A choice takes no turn.

mod coded;
mod holdings;
mod page;
mod runner;
mod statements;
mod triggers;
mod written;

pub use runner::{choose_option, refresh_open_encounter};
pub use triggers::{is_available, open_next_encounter, roll_for_encounter};
pub use written::chances;
