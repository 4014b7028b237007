//! A bot that plays as a careful person would, with only what a person could know.
//!
//! It is a list of tactics in order of importance. A tactic is a function that looks at the
//! `Situation` and returns an action, or `None` to leave the turn to the next tactic.

mod bot;
mod chores;
mod fighting;
mod positioning;
mod safety;
mod situation;

pub use bot::Tactician;
