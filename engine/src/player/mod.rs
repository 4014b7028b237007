//! What the player knows, and what can play on the player's behalf.

mod bots;
mod errand;
mod knowledge;
mod known;
mod mod_bot;
mod routes;

pub use bots::Bot;
pub use errand::{Errand, Goal};
pub use knowledge::Knowledge;
pub use known::Known;

use crate::diagnostic::Diagnostic;
use crate::game::{Game, Played};
use crate::journal::Command;
use crate::world::World;
use shiver_sdk::Action;

/// A source of the player's commands.
pub trait Pilot {
    fn next(&mut self, game: &Game) -> Order;
    /// Tells it what came of the command that it last gave.
    fn played(&mut self, game: &Game, command: &Command, played: &Played);
}

#[derive(Debug, Clone)]
pub enum Order {
    Play(Command),
    /// It has nothing more to do.
    Done,
    /// It leaves the game.
    Exit,
    Fail(Diagnostic),
}

/// What a player does who does nothing: waits, or takes an encounter's last option.
pub fn idling(world: &World) -> Command {
    let last = world.encounters.open.as_ref().and_then(|meeting| meeting.available().last());
    last.map_or(Command::Act(Action::Wait), |offer| Command::Choose(offer.id.clone()))
}
