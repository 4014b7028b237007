//! Starts a session, and decides which run it opens with.

use super::fork::{fork, takeover_save_path};
use super::local::{LocalSession, WantedRun};
use super::origin::SessionOrigin;
use crate::content::Settings;
use crate::diagnostic::{Diagnostic, Result};
use crate::disk::{Home, Saves, is_bundled, mark_as_played, read_saved_run};
use crate::game::{Game, Library};
use crate::journal::Recording;
use crate::lab::Scenario;
use crate::mod_selection::{ModSelection, build_if_needed};
use crate::scene::{Session, seed_of_the_day};
use crate::workbench::LoadedMods;
use shiver_sdk::Id;
use std::path::{Path, PathBuf};

/// What the flags of `shiver play` and `shiver serve` ask for.
pub struct SessionOptions<'a> {
    pub mods: ModSelection,
    pub game: Option<&'a str>,
    pub seed: Option<u64>,
    pub save: Option<&'a Path>,
    pub scenario: Option<&'a Path>,
    /// Whether to start a new run even if there is an unfinished one.
    pub wants_new_run: bool,
    /// Whether to play the day's seed. An unfinished run of it goes on.
    pub is_daily: bool,
    /// Whether to reload the mods when their files change.
    pub is_watching: bool,
}

pub struct StartedSession {
    pub session: LocalSession,
    /// With no game, the session starts at the title screen.
    pub game: Option<Game>,
    /// The folders of the mods to reload when they change.
    pub watched_mods: Vec<PathBuf>,
}

/// Loads the mods and opens the run that `options` ask for. `warn` is given the warnings about
/// mods and settings.
pub fn start(options: &SessionOptions, warn: impl Fn(Diagnostic)) -> Result<StartedSession> {
    let home = Home::find()?;
    let scenario = options.scenario.map(Scenario::read).transpose()?;
    let watched_mods = mods_to_watch(options, scenario.as_ref())?;
    for folder in &watched_mods {
        build_if_needed(folder)?;
    }

    let origin =
        SessionOrigin::Play { scenario: scenario.map(Box::new), is_watching: options.is_watching };
    let installed = origin.installed_mods(&home);
    let loaded = options.mods.load_after(installed, &origin.scenario_mods(), &warn)?;
    let mut session = LocalSession::new(home, options.mods.clone(), loaded, origin)?;
    for warning in session.warnings() {
        warn(warning);
    }

    let game = open_first_game(&mut session, options)?;
    Ok(StartedSession { session, game, watched_mods })
}

/// Starts a session in which the player plays on from `recording`, into a new save in
/// `save_folder`.
pub fn take_over_replay(
    recording: Recording,
    save_folder: &Path,
    home: Home,
    mods: ModSelection,
    library: Library,
) -> Result<StartedSession> {
    let save = takeover_save_path(&recording, save_folder);
    let game = fork(recording, &save, &library, Settings::new())?;
    let loaded = LoadedMods { library, installed: Vec::new() };
    let session = LocalSession::new(home, mods, loaded, SessionOrigin::Replay)?;
    Ok(StartedSession { session, game: Some(game), watched_mods: Vec::new() })
}

fn mods_to_watch(options: &SessionOptions, scenario: Option<&Scenario>) -> Result<Vec<PathBuf>> {
    if !options.is_watching {
        return Ok(Vec::new());
    }

    let mut folders = scenario.map(Scenario::mods).unwrap_or_default();
    folders.extend_from_slice(&options.mods.paths);
    if folders.is_empty() {
        let problem = Diagnostic::error("there is no mod to watch");
        return Err(problem.hint("name its folder with --mod").into());
    }
    Ok(folders)
}

fn open_first_game(session: &mut LocalSession, options: &SessionOptions) -> Result<Option<Game>> {
    let Some(save) = &choose_save(session, options)? else { return Ok(None) };
    let seed = if options.is_daily { Some(seed_of_the_day(session.date())) } else { options.seed };
    let game = session.open_run(&WantedRun { game: options.game, seed, save })?;
    if options.save.is_none() {
        mark_as_played(save);
    }
    Ok(Some(game))
}

/// The save to continue or to create, or `None` if the session is to start at the title screen.
fn choose_save(session: &LocalSession, options: &SessionOptions) -> Result<Option<PathBuf>> {
    if let Some(save) = options.save {
        if options.wants_new_run {
            check_holds_no_recording(save)?;
        }
        return Ok(Some(save.into()));
    }
    if session.has_scenario() {
        // All scenarios share one folder, whatever their game.
        return Ok(Some(session.saves(&Id::default()).next()));
    }

    let game = session.library().game(options.game)?;
    let saves = session.saves(&game);
    if options.wants_new_run {
        return Ok(Some(saves.next()));
    }
    let asks_for_a_run =
        options.is_daily || options.game.is_some() || options.seed.is_some() || options.is_watching;
    // To name a mod that brings its own default game is to ask for that game.
    let asks_for_a_game = !options.mods.paths.is_empty() && !is_bundled(game.owner());
    if !asks_for_a_run
        && !asks_for_a_game
        && let Some(played_last) = session.save_files().pop()
        && !Saves::is_finished(&played_last.path)?
    {
        return Ok(Some(played_last.path));
    }
    if let Some(unfinished) = saves.unfinished()?
        && (!options.is_daily
            || read_saved_run(&unfinished)?.seed == seed_of_the_day(session.date()))
    {
        return Ok(Some(unfinished));
    }
    if asks_for_a_run { Ok(Some(saves.next())) } else { Ok(None) }
}

fn check_holds_no_recording(save: &Path) -> Result<(), Diagnostic> {
    if save.metadata().is_ok_and(|metadata| metadata.len() > 0) {
        let message =
            format!("{} exists, and a new game never overwrites a recording", save.display());
        let hint = "name another file, or leave out --new to go on with it";
        return Err(Diagnostic::error(message).hint(hint));
    }
    Ok(())
}
