//! What the player knows, and what can play on the player's behalf.

mod errand;
mod knowledge;

pub use errand::{Errand, Goal};
pub use knowledge::Knowledge;

use crate::game::{Game, Played};
use shiver_sdk::Action;

/// A source of the player's commands.
pub trait Pilot {
    fn next(&mut self, game: &Game) -> Order;
    /// Tells it what came of the action that it last gave.
    fn played(&mut self, game: &Game, action: &Action, played: &Played);
}

#[derive(Debug, Clone, PartialEq)]
pub enum Order {
    Act(Action),
    /// It has nothing more to do.
    Done,
    /// It leaves the game.
    Exit,
}
