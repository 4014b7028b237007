//! Gives the screens access to the saves, settings and installed mods on this computer.

use super::fork::{fork_and_repeat_turn, redo_save_path};
use super::mods::{SettingsFile, describe_installed};
use super::origin::SessionOrigin;
use crate::content::{ModSummary, Scalar, Settings, SizeLimit, StoredSettings, parse_set_flag};
use crate::diagnostic::{Diagnostic, Result};
use crate::disk::{
    Disk, Home, ProfileFile, SaveFile, Saves, find_mod_folder, mark_as_played, read_saved_run,
    read_text, unused_journal_path, write_atomically,
};
use crate::game::{Game, Library, Request, Setup};
use crate::journal::Recording;
use crate::mod_selection::ModSelection;
use crate::profile::ProfileSource;
use crate::scene::{App, InstalledMod, PlayableGame, Preferences, RunChoice, SavedRun, Session};
use crate::workbench::{LoadedMods, ModStore, StoredMod, unbuilt_code_warning};
use shiver_sdk::Id;
use std::collections::BTreeSet;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

const MAX_PAST_RUNS_LISTED: usize = 26;
const HINTS_LIMIT: SizeLimit = SizeLimit { mebibytes: 1, subject: "a list of hints" };

pub struct LocalSession {
    home: Home,
    mods: ModSelection,
    loaded: LoadedMods,
    origin: SessionOrigin,
    preferences: Preferences,
    /// What has no effect among the mods' settings in the player's file.
    setting_warnings: Vec<Diagnostic>,
    started_at: Instant,
}

/// The run to continue in `save`, or to start there.
pub(super) struct WantedRun<'a> {
    pub game: Option<&'a str>,
    pub seed: Option<u64>,
    pub save: &'a Path,
}

/// A seed that is short enough to read out to a friend.
fn random_seed() -> u64 {
    RandomState::new().hash_one(SystemTime::now()) % 1_000_000_000
}

impl LocalSession {
    pub(super) fn new(
        home: Home,
        mods: ModSelection,
        loaded: LoadedMods,
        origin: SessionOrigin,
    ) -> Result<Self> {
        let preferences = SettingsFile { path: &home.settings(), mods: &loaded }.preferences()?;
        let started_at = Instant::now();
        let setting_warnings = Vec::new();
        let mut session =
            Self { home, mods, loaded, origin, preferences, setting_warnings, started_at };
        session.setting_warnings = session.settings(&session.loaded)?.warnings;
        Ok(session)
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
        &self.loaded.library
    }

    pub(super) fn has_scenario(&self) -> bool {
        self.origin.scenario().is_some()
    }

    /// The folder in which this session saves its runs of `game`.
    pub(super) fn saves(&self, game: &Id) -> Saves {
        if self.has_scenario() {
            Saves::of_scenarios(&self.home)
        } else {
            Saves::of_game(&self.home, game, &self.library().content.defs)
        }
    }

    /// Opens `wanted`. If some installed mods keep it from opening, the session goes on without them.
    pub(super) fn open_run(&mut self, wanted: &WantedRun) -> Result<Game> {
        // A scenario opens just as it does in `shiver run`.
        let fallback_seed = if self.has_scenario() { 0 } else { random_seed() };
        let request = self.request(wanted, fallback_seed)?;
        let error = match request.open(self.library(), &Disk) {
            Ok(game) => return Ok(game),
            Err(error) => error,
        };

        // Those that are left out already stay so.
        let installed = self.loaded.installed.clone();
        let count_loaded = |mods: &[StoredMod]| mods.iter().filter(|it| it.is_loaded()).count();
        let count_before = count_loaded(&installed);
        if count_before == 0 {
            return Err(error);
        }
        let game = self.library().game(wanted.game).ok();
        let rehearse = |library: &Library| {
            // Without the mod that names the default game, another game would start in its place.
            if library.game(wanted.game).ok() != game {
                return Err(error.clone());
            }
            request.rehearse(library, &Disk)
        };
        match self.mods.load_silently(installed, &self.origin.scenario_mods(), &rehearse) {
            Ok(fewer) if count_loaded(&fewer.installed) < count_before => self.adopt(fewer)?,
            _ => return Err(error),
        }
        self.request(wanted, fallback_seed)?.open(self.library(), &Disk)
    }

    /// Goes on with `loaded`, and with what the player's file says about those mods.
    fn adopt(&mut self, loaded: LoadedMods) -> Result<()> {
        let preferences =
            SettingsFile { path: &self.home.settings(), mods: &loaded }.preferences()?;
        self.setting_warnings = self.settings(&loaded)?.warnings;
        self.preferences = preferences;
        self.loaded = loaded;
        Ok(())
    }

    /// A request for `wanted`, with this session's scenario and settings.
    fn request<'a>(&'a self, wanted: &WantedRun<'a>, fallback_seed: u64) -> Result<Request<'a>> {
        let mut profile = ProfileSource::default();
        if self.origin.uses_players_files() {
            profile = ProfileSource::Stored(Rc::new(ProfileFile(self.home.profile())));
        }
        Ok(Request {
            profile,
            scenario: self.origin.scenario().map(|scenario| scenario as &dyn Setup),
            settings: self.settings(&self.loaded)?.values,
            game: wanted.game,
            seed: wanted.seed,
            save: Some(wanted.save),
            fallback_seed,
        })
    }

    /// The values of the mods' settings. Those from `--set` win over those in the player's file.
    fn settings(&self, mods: &LoadedMods) -> Result<StoredSettings> {
        let mut settings = StoredSettings::default();
        if self.origin.uses_players_files() {
            settings = SettingsFile { path: &self.home.settings(), mods }.settings()?;
        }
        settings.values.extend(self.mods.settings(&mods.library)?);
        Ok(settings)
    }

    /// The runs of all games, from the one that was played longest ago.
    pub(super) fn save_files(&self) -> Vec<SaveFile> {
        let defs = &self.library().content.defs;
        let mut files = Vec::new();
        for (game, _) in defs.games.iter() {
            files.extend(Saves::of_game(&self.home, game, defs).all());
        }
        files.sort();
        files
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

    fn date(&self) -> Duration {
        SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
    }

    fn is_watching(&self) -> bool {
        matches!(self.origin, SessionOrigin::Play { is_watching: true, .. })
    }

    fn preferences(&self) -> &Preferences {
        &self.preferences
    }

    fn themes(&self) -> &[Arc<str>] {
        &self.library().content.themes
    }

    fn installed_mods(&self) -> Vec<InstalledMod> {
        describe_installed(self.origin.installed_mods(&self.home), &self.loaded.installed)
    }

    fn loaded_mods(&self) -> &[ModSummary] {
        &self.library().content.summaries
    }

    fn warnings(&self) -> Vec<Diagnostic> {
        // After a replay the installed mods are not loaded, so their keys would seem to be mistakes.
        if matches!(self.origin, SessionOrigin::Replay) {
            return Vec::new();
        }
        let installed = &self.loaded.installed;
        let mut warnings: Vec<_> =
            installed.iter().filter_map(StoredMod::left_out_warning).collect();
        for stored in installed.iter().filter(|stored| stored.is_loaded()) {
            warnings.extend(unbuilt_code_warning(&find_mod_folder(&stored.path)));
        }
        warnings.extend_from_slice(&self.preferences.warnings);
        warnings.extend_from_slice(&self.setting_warnings);
        warnings
    }

    fn games(&self) -> Vec<PlayableGame> {
        let mut games = Vec::new();
        for id in self.library().playable_games() {
            if let Some(def) = self.library().content.defs.games.get(&id) {
                let current = self.current_run(&id);
                games.push(PlayableGame { id, def: (**def).clone(), current });
            }
        }
        games
    }

    fn past_runs(&self) -> Vec<SavedRun> {
        let files = self.save_files();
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

    fn open(&mut self, run: &RunChoice) -> Result<Game> {
        match run {
            RunChoice::New { game, seed } => {
                let save = self.saves(game).next();
                self.open_run(&WantedRun { game: Some(game), seed: *seed, save: &save })
            }
            RunChoice::Saved(save) => {
                let game = self.open_run(&WantedRun { game: None, seed: None, save })?;
                mark_as_played(save);
                Ok(game)
            }
        }
    }

    fn reload(&mut self, game: &mut Game) -> Result<()> {
        let installed = self.origin.installed_mods(&self.home);
        let loaded =
            self.mods.load_silently(installed, &self.origin.scenario_mods(), &|_| Ok(()))?;
        let preferences =
            SettingsFile { path: &self.home.settings(), mods: &loaded }.preferences()?;
        let settings = self.settings(&loaded)?;
        game.swap_mods(&loaded.library, &settings.values)?;
        self.loaded = loaded;
        self.preferences = preferences;
        self.setting_warnings = settings.warnings;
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

    fn write_account(&mut self, game: &Game, text: &str) -> Result<PathBuf> {
        // The digest tells runs apart, so a file of this name can only hold this same account.
        let world = game.world();
        let name = format!("{}-{}-{}.txt", world.game_id.owner(), world.seed, &world.digest()[..8]);
        let path = self.home.reports().join(name);
        write_atomically(&path, text.as_bytes())?;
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
        let settings = self.settings(&self.loaded)?.values;
        *game = fork_and_repeat_turn(recording, &new_save, self.library(), settings)?;
        Ok(())
    }

    fn set_mod_enabled(&mut self, game: &mut Game, id: &str, enabled: bool) -> Result<()> {
        let store = ModStore::of(&self.home);
        store.set_enabled(id, enabled)?;
        if let Err(error) = self.reload(game) {
            store.mark(id, !enabled)?;
            return Err(error);
        }
        Ok(())
    }

    fn change_setting(&mut self, game: &mut Game, id: &Id, value: Scalar) -> Result<()> {
        if self.origin.uses_players_files() {
            SettingsFile { path: &self.home.settings(), mods: &self.loaded }.write(id, &value)?;
        }
        game.swap_mods(self.library(), &Settings::from([(id.clone(), value)]))?;

        // Otherwise `--set` would undo the change at the next reload, or in the next run.
        let defs = &self.loaded.library.content.defs;
        let sets_this = |flag: &String| parse_set_flag(flag, defs).is_ok_and(|(set, _)| set == *id);
        self.mods.setting_flags.retain(|flag| !sets_this(flag));
        self.setting_warnings = self.settings(&self.loaded)?.warnings;
        Ok(())
    }
}
