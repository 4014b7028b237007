//! What a session does for the screens: it lists and opens runs, and sees to their chores.

use super::session::{LocalSession, random_seed, unnamed};
use crate::content::Scalar;
use crate::content::SizeLimit;
use crate::diagnostic::{Diagnostic, Result};
use crate::disk::{
    Disk, Saves, read_saved_run, read_text, unused_journal_path, write_atomically, write_setting,
};
use crate::game::{Game, Request};
use crate::journal::Recording;
use crate::scene::{InstalledMod, PlayableGame, Preferences, RunChoice, SavedRun, Session};
use crate::workbench::Shelf;
use shiver_sdk::Id;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

/// How many past runs are listed.
const PAST_RUNS: usize = 26;

impl LocalSession<'_> {
    /// Forks the run before its last turn, and plays that turn again with the mods as they are now.
    fn redo(&self, game: &Game) -> Result<Game> {
        let (world, save) = (game.world(), game.save_path().unwrap_or(Path::new("")));
        let turn = world
            .turn
            .checked_sub(1)
            .ok_or_else(|| Diagnostic::error("no turn has been played yet"))?;
        let (recording, folder) =
            (Recording::open(&Disk, save, Some(turn))?, save.parent().unwrap_or(save));
        let saves = self.saves(&world.game_id).next();
        let name = format!("{}-redo", save.file_stem().unwrap_or_default().display());
        let fork =
            if saves.parent() == Some(folder) { saves } else { unused_journal_path(folder, &name) };
        let (commands, settings) = (recording.commands_ahead(), self.settings(&self.library)?);
        let mut again = Request { save: Some(&fork), ..Request::default() }.fork(
            &self.library,
            &Disk,
            recording,
            settings,
        )?;
        for command in commands {
            if again.world().turn == turn && !again.world().is_over() {
                again.execute(command)?;
            }
        }
        Ok(again)
    }
}

impl Session for LocalSession<'_> {
    fn now(&self) -> Duration {
        self.started.elapsed()
    }

    fn is_watching(&self) -> bool {
        self.is_watching
    }

    fn themes(&self) -> &[Arc<str>] {
        &self.library.content.themes
    }

    fn installed_mods(&self) -> Vec<InstalledMod> {
        let installed = Shelf::of(&self.home).installed().ok().filter(|_| self.is_at_home);
        installed
            .into_iter()
            .flatten()
            .map(|it| InstalledMod { id: it.id, enabled: it.enabled })
            .collect()
    }

    fn preferences(&self) -> &Preferences {
        &self.preferences
    }

    fn games(&self) -> Vec<PlayableGame> {
        let content = &self.library.content;
        let playable = content.defs.games.iter().filter(|(_, def)| !def.levels.is_empty());
        let offer = |(id, def): (&Id, &_)| {
            let current = self
                .saves(id)
                .unfinished()
                .ok()
                .flatten()
                .and_then(|path| read_saved_run(&path).ok());
            PlayableGame { id: id.clone(), def: Clone::clone(def), current }
        };
        let mut games: Vec<PlayableGame> = playable.map(offer).collect();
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
            .filter_map(|save| read_saved_run(&save.path).ok())
            .collect()
    }

    fn shown_hints(&self) -> BTreeSet<String> {
        read_text(&self.home.hints(), SizeLimit { mebibytes: 1, subject: "a list of hints" })
            .unwrap_or_default()
            .lines()
            .map(String::from)
            .collect()
    }

    fn save_shown_hints(&self, hints: &BTreeSet<String>) {
        let lines: String = hints.iter().flat_map(|hint| [hint, "\n"]).collect();
        // At worst, a hint is shown again.
        _ = write_atomically(&self.home.hints(), lines.as_bytes());
    }

    fn open(&self, wanted: &RunChoice) -> Result<Game> {
        let (game, seed, save) = match wanted {
            RunChoice::New { game, seed } => (Some(&**game), *seed, self.saves(game).next()),
            RunChoice::Saved(save) => (None, None, save.clone()),
        };
        Request { game, seed, fallback_seed: random_seed(), save: Some(&save), ..self.request()? }
            .open(&self.library, &Disk)
    }

    fn reload(&mut self, game: &mut Game) -> Result<()> {
        let first =
            if self.is_at_home { unnamed(&self.home, self.scenario.as_ref())? } else { Vec::new() };
        let library = self.mods.load_quietly(first, false)?;
        game.swap_mods(&library, &self.settings(&library)?).map(|()| self.library = library)
    }

    fn write_bug_report(&mut self, game: &mut Game, note: &str) -> Result<PathBuf> {
        let bytes = game.bookmark(note)?;
        let world = game.world();
        let name = format!("{}-{}-turn-{}", world.game_id.owner(), world.seed, world.turn);
        let path = unused_journal_path(&self.home.reports(), &name);
        write_atomically(&path, &bytes)?;
        Ok(path)
    }

    fn redo_last_turn(&mut self, game: &mut Game) -> Result<()> {
        *game = self.redo(game)?;
        Ok(())
    }

    fn set_mod_enabled(&mut self, game: &mut Game, id: &str, enabled: bool) -> Result<()> {
        let shelf = Shelf::of(&self.home);
        shelf.set_enabled(id, enabled)?;
        if let Err(error) = self.reload(game) {
            shelf.set_enabled(id, !enabled)?;
            return Err(error);
        }
        Ok(())
    }

    fn change_setting(&mut self, game: &mut Game, id: &Id, value: Scalar) -> Result<()> {
        if self.is_at_home && self.scenario.is_none() {
            write_setting(&self.home.settings(), id, &value)?;
        }
        game.swap_mods(&self.library, &[(id.clone(), value)].into())
    }
}
