//! What the player knows, and what can play on the player's behalf.

mod bots;
mod choices;
mod command_source;
mod explore;
mod forecast;
mod knowledge;
mod known_facts;
mod mod_bot;
mod multi_turn;
mod routes;

pub use bots::Bot;
pub use choices::{WrittenChoice, answer_placeholder, choose_at_random, written_answer};
pub use command_source::{CommandSource, NextCommand, idle_command};
pub use forecast::Forecast;
pub use knowledge::Knowledge;
pub use known_facts::KnownFacts;
pub use multi_turn::{Goal, MultiTurnCommand};
pub use routes::true_step_toward;
