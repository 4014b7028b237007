//! Gives the screens access to the runs and the settings that this browser has kept.

use crate::saves::Saves;
use crate::worker::{self, Notice};
use shiver_engine::content::{ModSummary, Scalar, Settings};
use shiver_engine::diagnostic::{Diagnostic, Result};
use shiver_engine::game::{Game, Library, Request};
use shiver_engine::profile::ProfileSource;
use shiver_engine::scene::{InstalledMod, PlayableGame, Preferences, RunChoice, SavedRun, Session};
use shiver_sdk::Id;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

/// `js/database.js` reads a few more than this of each game.
const MAX_PAST_RUNS_LISTED: usize = 26;
/// A seed below this is short enough to read out to a friend.
const SEED_LIMIT: u64 = 1_000_000_000;

pub struct PageSession {
    pub library: Library,
    pub saves: Saves,
    /// The games on offer, of which there is at least one.
    pub games: Vec<Id>,
    /// The values that the author gave with `--set`.
    pub authors_settings: Settings,
    pub preferences: Preferences,
}

impl PageSession {
    fn players_settings(&self, game: &Id) -> Settings {
        let json =
            self.saves.files.read(&self.saves.path(game, "settings.json")).unwrap_or_default();
        serde_json::from_slice(&json).unwrap_or_default()
    }

    /// A value for every setting: the player's, or else the author's, or else its default.
    fn settings(&self, game: &Id) -> Settings {
        let players = self.players_settings(game);
        let mut settings = Settings::new();
        for (id, def) in self.library.content.defs.settings.iter() {
            let chosen = players.get(id).filter(|value| def.allows(value).is_ok());
            let value = chosen.or(self.authors_settings.get(id)).unwrap_or(&def.default);
            settings.insert(id.clone(), value.clone());
        }
        settings
    }

    fn hints_path(&self) -> String {
        self.saves.path(&self.games[0], "hints.txt")
    }
}

/// Hands the player a file about the run of `game`. Returns its name.
pub fn download(game: &Game, extension: &str, bytes: &[u8]) -> PathBuf {
    let world = game.world();
    let name = format!("{}-{}-turn-{}.{extension}", world.game_id.owner(), world.seed, world.turn);
    worker::notify(&Notice::Download(&name), bytes);
    name.into()
}

fn fixed_mods() -> Result<()> {
    Err(Diagnostic::error("the mods of an exported game cannot be changed").into())
}

impl Session for PageSession {
    fn now(&self) -> Duration {
        worker::date()
    }

    fn date(&self) -> Duration {
        worker::date()
    }

    fn is_watching(&self) -> bool {
        false
    }

    fn preferences(&self) -> &Preferences {
        &self.preferences
    }

    fn themes(&self) -> &[Arc<str>] {
        &self.library.content.themes
    }

    fn installed_mods(&self) -> Vec<InstalledMod> {
        Vec::new()
    }

    fn loaded_mods(&self) -> &[ModSummary] {
        &self.library.content.summaries
    }

    fn warnings(&self) -> Vec<Diagnostic> {
        Vec::new()
    }

    fn games(&self) -> Vec<PlayableGame> {
        let mut games = Vec::new();
        for id in &self.games {
            if let Some(def) = self.library.content.defs.games.get(id) {
                let current = self.saves.current(id);
                games.push(PlayableGame { id: id.clone(), def: (**def).clone(), current });
            }
        }
        games
    }

    fn past_runs(&self) -> Vec<SavedRun> {
        let mut paths: Vec<String> =
            self.games.iter().flat_map(|game| self.saves.runs(game)).collect();
        paths.sort_by_key(|path| self.saves.files.modified(path));
        let newest = paths.iter().rev().take(MAX_PAST_RUNS_LISTED);
        newest.filter_map(|path| self.saves.describe(path).ok()).collect()
    }

    fn shown_hints(&self) -> BTreeSet<String> {
        let text = self.saves.files.read_text(&self.hints_path()).unwrap_or_default();
        text.lines().map(String::from).collect()
    }

    fn save_shown_hints(&self, hints: &BTreeSet<String>) {
        let lines: Vec<&str> = hints.iter().map(String::as_str).collect();
        self.saves.files.write_from(&self.hints_path(), 0, lines.join("\n").as_bytes());
    }

    fn open(&mut self, run: &RunChoice) -> Result<Game> {
        let (path, mut request) = match run {
            RunChoice::New { game, seed } => (
                self.saves.next(game),
                Request { game: Some(game), seed: *seed, ..Request::default() },
            ),
            RunChoice::Saved(path) => (path.to_string_lossy().into_owned(), Request::default()),
        };
        let game_id = self.saves.game_of(&path);
        let profile = self.saves.files.file(&self.saves.path(&game_id, "profile.json"));
        request.profile = ProfileSource::Stored(Rc::new(profile));
        request.settings = self.settings(&game_id);
        request.fallback_seed = worker::random() % SEED_LIMIT;
        let game = Request { save: Some(Path::new(&path)), ..request }
            .open(&self.library, &self.saves.files)?;
        self.saves.note_opened(&path);
        Ok(game)
    }

    fn reload(&mut self, _: &mut Game) -> Result<()> {
        fixed_mods()
    }

    fn write_bug_report(&mut self, game: &mut Game, note: &str) -> Result<PathBuf> {
        let bytes = game.bookmark(note)?;
        Ok(download(game, "journal", &bytes))
    }

    fn write_account(&mut self, game: &Game, text: &str) -> Result<PathBuf> {
        Ok(download(game, "txt", text.as_bytes()))
    }

    fn redo_last_turn(&mut self, _: &mut Game) -> Result<()> {
        Err(Diagnostic::error("an exported game cannot play a turn again").into())
    }

    fn set_mod_enabled(&mut self, _: &mut Game, _: &str, _: bool) -> Result<()> {
        fixed_mods()
    }

    fn change_setting(&mut self, game: &mut Game, id: &Id, value: Scalar) -> Result<()> {
        game.swap_mods(&self.library, &Settings::from([(id.clone(), value.clone())]))?;
        let game_id = self.saves.game_called(&game.world().game_id);
        let mut settings = self.players_settings(&game_id);
        settings.insert(id.clone(), value);
        let json = serde_json::json!(settings).to_string();
        self.saves.files.write_from(
            &self.saves.path(&game_id, "settings.json"),
            0,
            json.as_bytes(),
        );
        Ok(())
    }
}
