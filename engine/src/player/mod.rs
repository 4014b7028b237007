//! What the player knows, and what can play on the player's behalf.

mod bots;
mod cautions;
mod choices;
mod command_source;
mod explore;
mod forecast;
mod interruptions;
mod knowledge;
mod known_facts;
mod mod_bot;
mod multi_turn;
mod recollection;
mod routes;
mod threats;

pub use bots::Bot;
pub use cautions::{cells_struck, question_before};
pub use choices::{WrittenChoice, answer_placeholder, choose_at_random, written_answer};
pub use command_source::{CommandSource, NextCommand, idle_command};
pub use forecast::Forecast;
pub use knowledge::Knowledge;
pub use known_facts::KnownFacts;
pub use multi_turn::{Goal, MultiTurnCommand};
pub use recollection::Recollection;
pub use routes::true_step_toward;
