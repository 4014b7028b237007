//! How a program that uses the library opens a game.

use super::error::Error;
use super::game::Game;
use crate::disk::{Disk, Home};
use crate::game::Request;
use crate::loader::load_library;
use std::path::PathBuf;

/// Which game to open, and with what. The defaults are those of `shiver run`.
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct Options {
    game: Option<String>,
    seed: Option<u64>,
    save: Option<PathBuf>,
    mods: Vec<PathBuf>,
}

impl Options {
    /// The default game with the bundled mods, on seed 0, saved nowhere.
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses a game by its id, or by a bare name that is unambiguous.
    pub fn game(self, game: impl Into<String>) -> Self {
        Self { game: Some(game.into()), ..self }
    }

    /// Chooses the seed.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Continues the run in this file if it exists, and otherwise starts it there.
    pub fn save(self, path: impl Into<PathBuf>) -> Self {
        Self { save: Some(path.into()), ..self }
    }

    /// Loads the mod in this folder too, in place of any other of the same id.
    pub fn with_mod(mut self, folder: impl Into<PathBuf>) -> Self {
        self.mods.push(folder.into());
        self
    }

    /// Loads the mods and opens the run.
    ///
    /// # Errors
    /// If a mod has a mistake, or the save is damaged, in use, or of another game or seed.
    pub fn open(&self) -> Result<Game, Error> {
        let library = load_library(&self.mods, Home::find_cache().as_deref()).map_err(Error)?;
        let request = Request {
            game: self.game.as_deref(),
            seed: self.seed,
            save: self.save.as_deref(),
            ..Request::default()
        };
        request.open(&library, &Disk).map(Game).map_err(Error)
    }
}
