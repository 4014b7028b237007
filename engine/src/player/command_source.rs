//! The interface of anything that gives the player's commands, such as a bot or a list of keys.

use crate::diagnostic::Diagnostic;
use crate::game::{Game, Played};
use crate::journal::Command;
use crate::world::World;
use shiver_sdk::Action;

/// A source of the player's commands.
pub trait CommandSource {
    fn next(&mut self, game: &Game) -> NextCommand;

    /// Tells the source what came of the command that it last gave.
    fn played(&mut self, game: &Game, command: &Command, played: &Played);

    /// What the source was told to do and could not.
    fn warnings(&self) -> Vec<Diagnostic> {
        Vec::new()
    }
}

/// The next command of a source, or why it has none.
#[derive(Debug, Clone)]
pub enum NextCommand {
    Play(Command),
    /// The source has nothing more to do.
    Done,
    /// The source leaves the game.
    Exit,
    Fail(Diagnostic),
}

/// The command of a player who does nothing: to wait, or to take an open encounter's last option.
pub fn idle_command(world: &World) -> Command {
    if let Some(encounter) = &world.encounters.open
        && let Some(last_option) = encounter.available().last()
    {
        return Command::Choose(last_option.id.clone());
    }
    Command::Act(Action::Wait)
}
