//! A sitting at the terminal or in a browser: which mods it has, and where its runs are saved.

use super::loading::Mods;
use super::{Verdict, report};
use crate::content::Settings;
use crate::diagnostic::Result;
use crate::disk::{Home, Saves, read_settings, write_atomically};
use crate::game::{Game, Library, Request, Setup};
use crate::lab::Scenario;
use crate::scene::{App, Preferences};
use crate::tui::Tui;
use crate::workbench::Shelf;
use shiver_sdk::Id;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

pub struct LocalSession<'a> {
    pub home: Home,
    pub mods: &'a Mods,
    pub scenario: Option<Scenario>,
    pub library: Library,
    /// Whether the installed mods and the player's settings count, as they do in `play`.
    pub is_at_home: bool,
    pub is_watching: bool,
    pub started: std::time::Instant,
    pub preferences: Preferences,
}

/// Short enough to read out to a friend.
pub fn random_seed() -> u64 {
    RandomState::new().hash_one(std::time::SystemTime::now()) % 1_000_000_000
}

/// The mods that `play` loads before those named.
pub fn unnamed(home: &Home, scenario: Option<&Scenario>) -> Result<Vec<PathBuf>> {
    Ok(Shelf::of(home)
        .enabled("")?
        .into_iter()
        .chain(scenario.into_iter().flat_map(Scenario::mods))
        .collect())
}

impl LocalSession<'_> {
    pub fn settings(&self, library: &Library) -> Result<Settings> {
        // A scenario says what its own settings are.
        let own = (self.is_at_home && self.scenario.is_none())
            .then(|| read_settings(&self.home.settings(), &library.content.defs));
        Ok(own
            .transpose()?
            .unwrap_or_default()
            .into_iter()
            .chain(self.mods.settings(library)?)
            .collect())
    }

    pub fn request(&self) -> Result<Request<'_>> {
        let scenario = self.scenario.as_ref().map(|scenario| scenario as &dyn Setup);
        Ok(Request { scenario, settings: self.settings(&self.library)?, ..Request::default() })
    }

    pub fn saves(&self, game: &Id) -> Saves {
        if self.scenario.is_some() {
            Saves::of_scenarios(&self.home)
        } else {
            Saves::of_game(&self.home, game)
        }
    }

    pub fn play(self, mut tui: Tui, game: Option<Game>) -> Result<Verdict> {
        self.sit(game, move |app| tui.play(app))
    }

    /// Lets `front_end` play. Once that is dropped, says what went wrong and where the run is saved.
    pub fn sit(
        mut self,
        game: Option<Game>,
        front_end: impl FnOnce(&mut App) -> Result<()>,
    ) -> Result<Verdict> {
        let mut app = App::new(&mut self, game);
        front_end(&mut app)?;
        app.into_game().iter().for_each(|game| self.take_leave(game));
        Ok(Verdict::Done)
    }

    fn take_leave(&self, game: &Game) {
        let (world, save) = (game.world(), game.save_path());
        game.warnings().iter().for_each(report::aside);
        world.faults.iter().rev().take(3).rev().for_each(|fault| report::fault(fault, save));
        if let (Some(save), false) = (save, world.faults.is_empty()) {
            let all: Vec<String> =
                world.faults.iter().map(|fault| report::fault_text(fault, Some(save))).collect();
            let path = self.home.reports().join("faults.txt");
            let written = write_atomically(&path, (all.join("\n\n") + "\n").as_bytes());
            report::aside(written.map_or_else(
                |it| it.to_string(),
                |()| format!("Every fault is in {}", path.display()),
            ));
        }
        save.iter().for_each(|save| {
            report::aside(format!(
                "Turn {} of seed {} is saved in {}",
                world.turn,
                world.seed,
                save.display()
            ))
        });
    }
}
