//! An empty room that a tool starts a game in, in place of a scenario.

use crate::content::Settings;
use crate::diagnostic::Result;
use crate::game::{Library, Setup, Start};
use crate::journal::Script;
use crate::profile::Profile;
use crate::rules::Opening;
use shiver_sdk::{Cell, Grid, Id, Rect};

pub struct EmptyRoom {
    pub game: Id,
    pub room: Rect,
    /// Its layout needs no terrain, because the room is filled with the game's ground.
    pub opening: Opening,
}

impl Setup for EmptyRoom {
    fn script(&self) -> Script {
        Script::default()
    }

    fn start(&self, library: &Library, _game: Option<&str>) -> Result<Start> {
        let mut opening = self.opening.clone();
        opening.layout.palette = match library.content.defs.games.get(&self.game) {
            Some(game) => vec![Cell::of(&game.ground.0)],
            None => Vec::new(),
        };
        opening.layout.cells = Grid::filled(self.room, 0);

        Ok(Start::New {
            game: self.game.clone(),
            seed: None,
            opening: Some(Box::new(opening)),
            profile: Profile::default(),
            settings: Settings::new(),
        })
    }
}
