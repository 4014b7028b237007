//! A run, as a program that uses the library plays it.

use super::error::Error;
use crate::game::{self, Summary};
use crate::journal::Command;
use shiver_sdk::{Action, Input, Refusal};

/// A run in progress. If it has a save, each command is in that file before `play` returns.
///
/// Mods run on the calling thread, which needs 2 MiB of stack free.
pub struct Game(pub(super) game::Game);

/// What came of an action.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Played {
    /// Why it did not happen, if it did not. Then no turn has passed.
    pub refusal: Option<Refusal>,
}

impl Game {
    /// Plays a turn: the player's `action`, then everyone else who is due.
    ///
    /// # Errors
    /// If the run is over, or the turn could not be saved. After the latter, open the save again.
    pub fn play(&mut self, action: Action) -> Result<Played, Error> {
        let played = self.0.play(action).map_err(Error)?;
        Ok(Played { refusal: played.refusal })
    }

    /// Chooses an option, by its id, of the encounter in the [`summary`](Self::summary). That takes
    /// no turn, unless the mod says so. While an encounter is open, every action is refused.
    ///
    /// # Errors
    /// As for [`play`](Self::play).
    pub fn choose(&mut self, option: &str) -> Result<Played, Error> {
        let played = self.0.choose(option).map_err(Error)?;
        Ok(Played { refusal: played.refusal })
    }

    /// Chooses an option that asks a question, and answers it. An answer that does not fit is refused.
    ///
    /// # Errors
    /// As for [`play`](Self::play).
    pub fn answer(&mut self, option: &str, answer: Input) -> Result<Played, Error> {
        let played = self.0.execute(Command::Answer(option.into(), answer)).map_err(Error)?;
        Ok(Played { refusal: played.refusal })
    }

    /// The run as `shiver run --json` prints it.
    pub fn summary(&self) -> Summary {
        self.0.summary()
    }

    /// What a player should know about the run's mods and its save, such as a mod that is not
    /// loaded. Playing can add to the end of this list, as when another program replaces the save.
    pub fn warnings(&self) -> Vec<String> {
        self.0.warnings().iter().map(ToString::to_string).collect()
    }
}
