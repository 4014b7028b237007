//! Gives the screens access to the saves, settings and installed mods on this computer.

use super::fork::{fork_and_repeat_turn, redo_save_path};
use crate::content::{Scalar, Settings, SizeLimit};
use crate::diagnostic::{Diagnostic, Result};
use crate::disk::{
    Disk, Home, Saves, read_preferences, read_saved_run, read_settings, read_text,
    unused_journal_path, write_atomically, write_setting,
};
use crate::game::{Game, Library, Request, Setup};
use crate::journal::Recording;
use crate::lab::Scenario;
use crate::mod_selection::ModSelection;
use crate::scene::{App, InstalledMod, PlayableGame, Preferences, RunChoice, SavedRun, Session};
use crate::workbench::ModStore;
use shiver_sdk::Id;
use std::collections::BTreeSet;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

const MAX_PAST_RUNS_LISTED: usize = 26;
const HINTS_LIMIT: SizeLimit = SizeLimit { mebibytes: 1, subject: "a list of hints" };

pub struct LocalSession {
    home: Home,
    mods: ModSelection,
    library: Library,
    origin: SessionOrigin,
    preferences: Preferences,
    started_at: Instant,
}

/// How a session began.
pub(super) enum SessionOrigin {
    /// It began with `shiver play` or `shiver serve`, so the installed mods are loaded.
    Play { scenario: Option<Box<Scenario>>, is_watching: bool },
    /// The player took over from a replay. The installed mods and the player's values for the mods'
    /// settings do not apply.
    Replay,
}

impl SessionOrigin {
    pub(super) fn scenario(&self) -> Option<&Scenario> {
        match self {
            Self::Play { scenario, .. } => scenario.as_deref(),
            Self::Replay => None,
        }
    }

    /// The mods that are loaded before those that `--mod` names.
    pub(super) fn earlier_mods(&self, home: &Home) -> Result<Vec<PathBuf>> {
        if matches!(self, Self::Replay) {
            return Ok(Vec::new());
        }
        let mut paths = ModStore::of(home).enabled_paths_except("")?;
        if let Some(scenario) = self.scenario() {
            paths.extend(scenario.mods());
        }
        Ok(paths)
    }

    /// Whether the mods' settings are kept in the player's file. A scenario has settings of its
    /// own.
    fn uses_settings_file(&self) -> bool {
        matches!(self, Self::Play { scenario: None, .. })
    }
}

/// A seed that is short enough to read out to a friend.
fn random_seed() -> u64 {
    RandomState::new().hash_one(SystemTime::now()) % 1_000_000_000
}

impl LocalSession {
    pub(super) fn new(
        home: Home,
        mods: ModSelection,
        library: Library,
        origin: SessionOrigin,
    ) -> Result<Self> {
        let preferences = read_preferences(&home.settings(), &library.content.defs)?;
        Ok(Self { home, mods, library, origin, preferences, started_at: Instant::now() })
    }

    /// Lets `front_end` show the screens until the player leaves. With no `game`, it starts at the
    /// title screen. Returns the game that was open at the end.
    pub fn play(
        &mut self,
        game: Option<Game>,
        front_end: impl FnOnce(&mut App) -> Result<()>,
    ) -> Result<Option<Game>> {
        let mut app = App::new(self, game);
        front_end(&mut app)?;
        Ok(app.into_game())
    }

    /// Writes `text` as the list of the latest session's faults, and returns where that is.
    pub fn write_fault_list(&self, text: &str) -> Result<PathBuf, Diagnostic> {
        let path = self.home.reports().join("faults.txt");
        write_atomically(&path, text.as_bytes())?;
        Ok(path)
    }

    pub(super) fn library(&self) -> &Library {
        &self.library
    }

    pub(super) fn has_scenario(&self) -> bool {
        self.origin.scenario().is_some()
    }

    /// The folder in which this session saves its runs of `game`.
    pub(super) fn saves(&self, game: &Id) -> Saves {
        if self.has_scenario() {
            Saves::of_scenarios(&self.home)
        } else {
            Saves::of_game(&self.home, game, &self.library.content.defs)
        }
    }

    /// A request for a run with this session's scenario and settings, and a random seed to fall
    /// back on. It fails if the settings have a mistake.
    pub(super) fn request(&self) -> Result<Request<'_>> {
        Ok(Request {
            scenario: self.origin.scenario().map(|scenario| scenario as &dyn Setup),
            settings: self.settings(&self.library)?,
            fallback_seed: random_seed(),
            ..Request::default()
        })
    }

    /// The values of the mods' settings. Those from `--set` win over those in the player's file.
    fn settings(&self, library: &Library) -> Result<Settings> {
        let mut settings = Settings::new();
        if self.origin.uses_settings_file() {
            settings = read_settings(&self.home.settings(), &library.content.defs)?;
        }
        settings.extend(self.mods.settings(library)?);
        Ok(settings)
    }

    /// The unfinished run of `game`, if there is one that can be read.
    fn current_run(&self, game: &Id) -> Option<SavedRun> {
        let Ok(Some(path)) = self.saves(game).unfinished() else { return None };
        read_saved_run(&path).ok()
    }
}

impl Session for LocalSession {
    fn now(&self) -> Duration {
        self.started_at.elapsed()
    }

    fn is_watching(&self) -> bool {
        matches!(self.origin, SessionOrigin::Play { is_watching: true, .. })
    }

    fn preferences(&self) -> &Preferences {
        &self.preferences
    }

    fn themes(&self) -> &[Arc<str>] {
        &self.library.content.themes
    }

    fn installed_mods(&self) -> Vec<InstalledMod> {
        if matches!(self.origin, SessionOrigin::Replay) {
            return Vec::new();
        }
        let mut mods = Vec::new();
        for installed in ModStore::of(&self.home).installed().unwrap_or_default() {
            mods.push(InstalledMod { id: installed.id, enabled: installed.enabled });
        }
        mods
    }

    fn games(&self) -> Vec<PlayableGame> {
        let content = &self.library.content;
        let mut games = Vec::new();
        for (id, def) in content.defs.games.iter() {
            if !def.levels.is_empty() {
                let current = self.current_run(id);
                games.push(PlayableGame { id: id.clone(), def: def.clone(), current });
            }
        }
        // `false` sorts before `true`, so this moves the default game to the front.
        games.sort_by_key(|game| Some(&game.id) != content.default_game.as_ref());
        games
    }

    fn past_runs(&self) -> Vec<SavedRun> {
        let mut files = Vec::new();
        for (game, _) in self.library.content.defs.games.iter() {
            files.extend(Saves::of_game(&self.home, game, &self.library.content.defs).all());
        }
        files.sort();

        let newest = files.iter().rev().take(MAX_PAST_RUNS_LISTED);
        newest.filter_map(|file| read_saved_run(&file.path).ok()).collect()
    }

    fn shown_hints(&self) -> BTreeSet<String> {
        let text = read_text(&self.home.hints(), HINTS_LIMIT).unwrap_or_default();
        text.lines().map(String::from).collect()
    }

    fn save_shown_hints(&self, hints: &BTreeSet<String>) {
        let mut text = String::new();
        for hint in hints {
            text += hint;
            text += "\n";
        }
        // A failure is passed over, because at worst a hint is shown again.
        _ = write_atomically(&self.home.hints(), text.as_bytes());
    }

    fn open(&self, run: &RunChoice) -> Result<Game> {
        match run {
            RunChoice::New { game, seed } => {
                let save = self.saves(game).next();
                let request =
                    Request { game: Some(game), seed: *seed, save: Some(&save), ..self.request()? };
                request.open(&self.library, &Disk)
            }
            RunChoice::Saved(save) => {
                let request = Request { save: Some(save), ..self.request()? };
                request.open(&self.library, &Disk)
            }
        }
    }

    fn reload(&mut self, game: &mut Game) -> Result<()> {
        let library = self.mods.load_silently(&self.origin.earlier_mods(&self.home)?)?;
        game.swap_mods(&library, &self.settings(&library)?)?;
        self.library = library;
        Ok(())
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
        let world = game.world();
        let Some(previous_turn) = world.turn.checked_sub(1) else {
            return Err(Diagnostic::error("no turn has been played yet").into());
        };
        let save = game.save_path().unwrap_or(Path::new(""));
        let recording = Recording::open(&Disk, save, Some(previous_turn))?;

        let new_save = redo_save_path(save, &self.saves(&world.game_id));
        let settings = self.settings(&self.library)?;
        *game = fork_and_repeat_turn(recording, &new_save, &self.library, settings)?;
        Ok(())
    }

    fn set_mod_enabled(&mut self, game: &mut Game, id: &str, enabled: bool) -> Result<()> {
        let store = ModStore::of(&self.home);
        store.set_enabled(id, enabled)?;
        if let Err(error) = self.reload(game) {
            store.set_enabled(id, !enabled)?;
            return Err(error);
        }
        Ok(())
    }

    fn change_setting(&mut self, game: &mut Game, id: &Id, value: Scalar) -> Result<()> {
        if self.origin.uses_settings_file() {
            write_setting(&self.home.settings(), id, &value)?;
        }
        game.swap_mods(&self.library, &Settings::from([(id.clone(), value)]))
    }
}
