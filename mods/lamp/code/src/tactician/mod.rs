//! Bots that play as a careful person would, with only what a person could know.
//!
//! The tactician is a list of tactics in order of importance. A tactic is a function that looks at the
//! `Situation` and returns an action, or `None` to leave the turn to the next tactic. Four more bots
//! are the same player with a taste for one build, and the plodder is one who takes no care at all.

mod arena;
mod bot;
mod choices;
mod chores;
mod errands;
mod fighting;
mod plodder;
mod positioning;
mod safety;
mod situation;
mod taste;
mod throwing;

pub use bot::{Cutthroat, Docker, Firebug, Tactician, Whaler};
pub use plodder::Plodder;
