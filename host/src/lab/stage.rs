//! An empty room that a tool sets up, in place of a scenario.

use crate::content::Settings;
use crate::diagnostic::Result;
use crate::game::{Library, Setup, Start};
use crate::journal::Script;
use crate::rules::Opening;
use shiver_sdk::{Cell, Grid, Id, Rect};

pub struct Stage {
    pub game: Id,
    pub room: Rect,
    /// Its layout needs no terrain: the room is filled with the game's ground.
    pub opening: Opening,
}

impl Setup for Stage {
    fn script(&self) -> Script {
        Script::default()
    }

    fn start(&self, library: &Library, _: Option<&str>) -> Result<Start> {
        let mut opening = self.opening.clone();
        let ground =
            library.content.defs.games.get(&self.game).map(|game| Cell::of(&game.ground.0));
        (opening.layout.palette, opening.layout.cells) =
            (ground.into_iter().collect(), Grid::filled(self.room, 0));
        Ok(Start::Map {
            game: self.game.clone(),
            seed: None,
            opening: opening.into(),
            settings: Settings::new(),
        })
    }
}
