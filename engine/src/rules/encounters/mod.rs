//! Encounters: when one opens, what a choice does, and how it closes.

mod answers;
mod coded;
mod holdings;
mod page;
mod runner;
mod statements;
mod triggers;
mod written;

pub use answers::{answer_text, checked_answer, direction_name};
pub use runner::{
    ChoiceCost, choose_option, enter_first_level, has_too_many_choices, refresh_open_encounter,
};
pub use triggers::{is_available, open_next_encounter, roll_for_encounter, start_opening};
pub use written::chances;
