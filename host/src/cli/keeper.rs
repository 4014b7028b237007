//! What a session does for the screens: it lists and opens runs, and sees to their chores.

use super::session::{Session, random_seed, unnamed};
use crate::content::{read_text, write_setting};
use crate::diagnostic::{Diagnostic, Result};
use crate::game::{Game, Inside, Request, SavedRun, Saves, swap, unused};
use crate::home::replace;
use crate::journal::Recording;
use crate::scene::{Chore, Keeper, Offered, Preferences, Wanted};
use crate::workbench::Shelf;
use shiver_sdk::Id;
use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

/// How many past runs are listed.
const PAST_RUNS: usize = 26;

impl Session<'_> {
    /// Forks the run before its last turn, and plays that turn again with the mods as they are now.
    fn redo(&self, game: &Game) -> Result<Game> {
        let (world, save) = (game.world(), game.save_path().unwrap_or(Path::new("")));
        let turn = world
            .turn
            .checked_sub(1)
            .ok_or_else(|| Diagnostic::error("no turn has been played yet"))?;
        let (recording, folder) =
            (Recording::open(save, Some(turn))?, save.parent().unwrap_or(save));
        let saves = self.saves(&world.game_id).next();
        let name = format!("{}-redo", save.file_stem().unwrap_or_default().display());
        let fork = if saves.parent() == Some(folder) { saves } else { unused(folder, &name) };
        let (commands, settings) = (recording.commands_ahead(), self.settings(&self.library)?);
        let mut again = Request { save: Some(&fork), ..Request::default() }.fork(
            &self.library,
            recording,
            settings,
        )?;
        for command in commands {
            if again.world().turn == turn && !again.world().is_over() {
                again.obey(command)?;
            }
        }
        Ok(again)
    }
}

impl Keeper for Session<'_> {
    fn is_watching(&self) -> bool {
        self.is_watching
    }

    fn themes(&self) -> &[Arc<str>] {
        &self.library.content.themes
    }

    fn installed(&self) -> Vec<(String, bool)> {
        let installed = Shelf::of(&self.home).installed().ok().filter(|_| self.is_at_home);
        installed.into_iter().flatten().map(|it| (it.id, it.enabled)).collect()
    }

    fn preferences(&self) -> &Preferences {
        &self.preferences
    }

    fn games(&self) -> Vec<Offered> {
        let content = &self.library.content;
        let playable = content.defs.games.iter().filter(|(_, def)| !def.levels.is_empty());
        let offer = |(id, def): (&Id, &_)| {
            let current = self
                .saves(id)
                .unfinished()
                .ok()
                .flatten()
                .and_then(|path| SavedRun::read(&path).ok());
            Offered { id: id.clone(), def: Clone::clone(def), current }
        };
        let mut games: Vec<Offered> = playable.map(offer).collect();
        games.sort_by_key(|game| Some(&game.id) != content.default_game.as_ref());
        games
    }

    fn past_runs(&self) -> Vec<SavedRun> {
        let games = self.library.content.defs.games.iter();
        let mut saves: Vec<_> =
            games.flat_map(|(id, _)| Saves::of_game(&self.home, id).all()).collect();
        saves.sort();
        saves
            .iter()
            .rev()
            .take(PAST_RUNS)
            .filter_map(|(_, path)| SavedRun::read(path).ok())
            .collect()
    }

    fn learnt(&self) -> BTreeSet<String> {
        read_text(&self.home.hints(), 1, "a list of hints")
            .unwrap_or_default()
            .lines()
            .map(String::from)
            .collect()
    }

    fn learn(&self, hints: &BTreeSet<String>) {
        let lines: String = hints.iter().flat_map(|hint| [hint, "\n"]).collect();
        // At worst, a hint is shown again.
        _ = replace(&self.home.hints(), lines.as_bytes());
    }

    fn open(&self, wanted: &Wanted) -> Result<Game> {
        let (game, seed, save) = match wanted {
            Wanted::New(game, seed) => (Some(&**game), *seed, self.saves(game).next()),
            Wanted::Saved(save) => (None, None, save.clone()),
        };
        Request { game, seed, fallback_seed: random_seed(), save: Some(&save), ..self.request()? }
            .open(&self.library)
    }

    fn reload(&mut self, game: &mut Game) -> Result<()> {
        let first =
            if self.is_at_home { unnamed(&self.home, self.scenario.as_ref())? } else { Vec::new() };
        let library = self.mods.load_quietly(first, false)?;
        swap(game, &library, &self.settings(&library)?).map(|()| self.library = library)
    }

    fn see_to(&mut self, chore: Chore, game: &mut Game) -> Result<String> {
        Ok(match chore {
            Chore::Report(note) => format!(
                "The file to send is {}",
                game.report(&note, &self.home.reports())?.display()
            ),
            Chore::Redo => {
                *game = self.redo(game)?;
                format!("Turn {} was played again, in a new file.", game.world().turn)
            }
            Chore::Enable(id, enabled) => {
                let shelf = Shelf::of(&self.home);
                shelf.set_enabled(&id, enabled)?;
                self.reload(game)
                    .or_else(|error| shelf.set_enabled(&id, !enabled).and(Err(error)))?;
                format!("`{id}` is {}.", if enabled { "on" } else { "off" })
            }
            Chore::Set(id, value) => {
                if self.is_at_home && self.scenario.is_none() {
                    write_setting(&self.home.settings(), &id, &value)?;
                }
                swap(game, &self.library, &[(id.clone(), value)].into())?;
                format!("`{id}` is changed.")
            }
        })
    }
}
