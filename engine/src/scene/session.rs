//! What the screens need of a platform.

use super::preferences::Preferences;
use crate::content::{BuiltinStat, Def, GameDef, ModSummary, Scalar};
use crate::diagnostic::{Diagnostic, Result};
use crate::game::Game;
use crate::journal::Recording;
use crate::world::Outcome;
use chrono::{DateTime, Datelike};
use shiver_sdk::{Id, Text};
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

/// Gives the screens access to saves, settings, installed mods and the time.
///
/// A method that changes a game leaves the game as it was if it fails.
pub trait Session {
    /// The time since any one fixed moment. It paces the display, and no rule ever reads it.
    fn now(&self) -> Duration;
    /// The time since 1970, for the day's seed.
    fn date(&self) -> Duration;
    /// Whether mods are reloaded when their files change, as with `--watch`.
    fn is_watching(&self) -> bool;
    fn preferences(&self) -> &Preferences;
    /// The loaded mods' style sheets for the browser.
    fn themes(&self) -> &[Arc<str>];
    /// The installed mods as they are now, which may not be as they were when they were loaded.
    fn installed_mods(&self) -> Vec<InstalledMod>;
    /// Every loaded mod, whether or not it is an installed one.
    fn loaded_mods(&self) -> &[ModSummary];
    /// Which installed mods are left out, and which of the player's keys and settings are ignored.
    fn warnings(&self) -> Vec<Diagnostic>;
    /// The games that can be played, with the default one first.
    fn games(&self) -> Vec<PlayableGame>;
    /// The latest runs of all games, with the newest first.
    fn past_runs(&self) -> Vec<SavedRun>;
    /// The hints that the player has already been shown.
    fn shown_hints(&self) -> BTreeSet<String>;
    fn save_shown_hints(&self, hints: &BTreeSet<String>);

    /// Opens a run. An installed mod that keeps it from opening is left out from then on.
    fn open(&mut self, run: &RunChoice) -> Result<Game>;
    /// Loads the mods again from their files.
    fn reload(&mut self, game: &mut Game) -> Result<()>;
    /// Bookmarks this turn with `note`, and writes a copy of the save to send. Returns where that
    /// is.
    fn write_bug_report(&mut self, game: &mut Game, note: &str) -> Result<PathBuf>;
    /// Writes `text`, which is the account of `game`. Returns where it is.
    fn write_account(&mut self, game: &Game, text: &str) -> Result<PathBuf>;
    /// Forks the run before its last turn, and plays that turn again with the mods as they are now.
    fn redo_last_turn(&mut self, game: &mut Game) -> Result<()>;
    fn set_mod_enabled(&mut self, game: &mut Game, id: &str, enabled: bool) -> Result<()>;
    fn change_setting(&mut self, game: &mut Game, id: &Id, value: Scalar) -> Result<()>;
}

/// The seed that everyone has on the day of `date`: its year, month and day in UTC, as in 20270131.
pub fn seed_of_the_day(date: Duration) -> u64 {
    let day = DateTime::from_timestamp(date.as_secs() as i64, 0).unwrap_or_default();
    day.year() as u64 * 10_000 + u64::from(day.month() * 100 + day.day())
}

/// Something that a screen asks the [`Session`] to do. Each stands for one of its methods.
#[derive(Debug, Clone, PartialEq)]
pub enum SessionRequest {
    WriteBugReport { note: String },
    WriteAccount,
    RedoLastTurn,
    SetModEnabled { id: String, enabled: bool },
    ChangeSetting { id: Id, value: Scalar },
}

#[derive(Debug, Clone)]
pub struct InstalledMod {
    /// A mod that has no summary goes by the name of its file.
    pub id: String,
    pub summary: Option<ModSummary>,
    pub state: InstalledState,
}

#[derive(Debug, Clone, PartialEq)]
pub enum InstalledState {
    On,
    Off,
    /// It is switched on, but is not loaded for this reason.
    LeftOut(String),
    /// It is switched on, but a mod that the player named for this visit has its place.
    Overridden,
    /// Something else has installed, changed or switched it since the mods were loaded.
    NeedsRestart {
        enabled: bool,
    },
}

impl InstalledState {
    pub fn is_enabled(&self) -> bool {
        !matches!(self, Self::Off | Self::NeedsRestart { enabled: false })
    }
}

pub struct PlayableGame {
    pub id: Id,
    pub def: Def<GameDef>,
    /// Its run that is under way, if there is one.
    pub current: Option<SavedRun>,
}

/// A run to open.
#[derive(Debug, Clone, PartialEq)]
pub enum RunChoice {
    /// A new run of this game, on this seed or else on a random one.
    New {
        game: Id,
        seed: Option<u64>,
    },
    Saved(PathBuf),
}

/// How far a saved run has got.
#[derive(Debug, Clone)]
pub struct SavedRun {
    pub path: PathBuf,
    /// When it was last played, as a time since 1970.
    pub last_played: Duration,
    pub game: Id,
    pub game_name: Text,
    pub seed: u64,
    pub turn: u32,
    pub exp: i32,
    pub level: Text,
    pub outcome: Outcome,
    pub last_words: Text,
}

impl SavedRun {
    /// Describes `recording`, which is at its end.
    pub fn new(recording: &Recording, last_played: Duration) -> Self {
        let world = &recording.world;
        Self {
            path: recording.path().into(),
            last_played,
            game: world.game_id.clone(),
            game_name: world.game.about.name.clone(),
            seed: world.seed,
            turn: world.turn,
            exp: world.player().builtin_stat(BuiltinStat::Exp),
            level: world.defs.level_name(&world.here.id),
            outcome: world.outcome,
            last_words: world.last_words.clone(),
        }
    }
}
