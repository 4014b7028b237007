//! What the screens need of whoever keeps the files and the mods.

use super::Preferences;
use crate::content::{Def, GameDef, Scalar};
use crate::diagnostic::Result;
use crate::game::{Game, SavedRun};
use shiver_sdk::Id;
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

pub trait Keeper {
    fn is_watching(&self) -> bool;
    fn preferences(&self) -> &Preferences;
    /// The loaded mods' style sheets for the browser.
    fn themes(&self) -> &[Arc<str>];
    /// The installed mods, each with whether it is enabled.
    fn installed(&self) -> Vec<(String, bool)>;
    /// The games that can be played, the default first.
    fn games(&self) -> Vec<Offered>;
    /// The latest runs of all games, the newest first.
    fn past_runs(&self) -> Vec<SavedRun>;
    /// The hints that have been shown before.
    fn learnt(&self) -> BTreeSet<String>;
    fn learn(&self, hints: &BTreeSet<String>);
    fn open(&self, wanted: &Wanted) -> Result<Game>;
    /// Loads the mods again. On an error the game is as it was, as it is for a chore.
    fn reload(&mut self, game: &mut Game) -> Result<()>;
    /// Does `chore`, and returns a word on it for the player.
    fn see_to(&mut self, chore: Chore, game: &mut Game) -> Result<String>;
}

pub struct Offered {
    pub id: Id,
    pub def: Def<GameDef>,
    /// Its run that is under way.
    pub current: Option<SavedRun>,
}

/// A run to open.
#[derive(Debug, Clone, PartialEq)]
pub enum Wanted {
    /// Of this game, on this seed or any.
    New(Id, Option<u64>),
    Saved(PathBuf),
}

#[derive(Debug, Clone, PartialEq)]
pub enum Chore {
    /// Bookmark this turn with a note, and write a file to send.
    Report(String),
    /// Fork the run a turn back, and play that turn again.
    Redo,
    Enable(String, bool),
    Set(Id, Scalar),
}
