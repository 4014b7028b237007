//! Where each game's files are: its numbered runs, its profile and its settings, in a folder of its own.

use crate::files::Files;
use shiver_engine::content::Definitions;
use shiver_engine::diagnostic::Diagnostic;
use shiver_engine::journal::Recording;
use shiver_engine::scene::SavedRun;
use shiver_engine::world::{Outcome, game_once_called};
use shiver_sdk::Id;
use std::path::Path;
use std::sync::Arc;

/// This file holds the path of the run that was opened last.
const LAST_OPENED: &str = "last opened";

#[derive(Clone)]
pub struct Saves {
    pub files: Files,
    pub defs: Arc<Definitions>,
}

impl Saves {
    /// The game that is or was called `id`.
    pub fn game_called(&self, id: &str) -> Id {
        game_once_called(&self.defs, id).cloned().unwrap_or_else(|| id.into())
    }

    pub fn game_of(&self, path: &str) -> Id {
        self.game_called(path.split('/').next().unwrap_or_default())
    }

    /// The files of `game`, with those that it wrote under an earlier id.
    fn paths_of(&self, game: &Id) -> Vec<String> {
        let mut paths = self.files.paths();
        paths.retain(|path| self.game_of(path) == *game);
        paths
    }

    /// Where the file `name` of `game` is, or is to go.
    pub fn path(&self, game: &Id, name: &str) -> String {
        let is_it = |path: &String| path.split_once('/').is_some_and(|(_, own)| own == name);
        self.paths_of(game).into_iter().find(is_it).unwrap_or_else(|| format!("{game}/{name}"))
    }

    pub fn runs(&self, game: &Id) -> Vec<String> {
        self.paths_of(game).into_iter().filter(|path| number_of(path).is_some()).collect()
    }

    /// A path that no run has yet.
    pub fn next(&self, game: &Id) -> String {
        let last = self.runs(game).iter().filter_map(|path| number_of(path)).max();
        format!("{game}/{:04}.journal", last.unwrap_or(0) + 1)
    }

    pub fn describe(&self, path: &str) -> Result<SavedRun, Diagnostic> {
        let recording = Recording::open(&self.files, Path::new(path), None)?;
        Ok(SavedRun::new(&recording, self.files.modified(path)))
    }

    pub fn note_opened(&self, path: &str) {
        self.files.write_from(&self.path(&self.game_of(path), LAST_OPENED), 0, path.as_bytes());
    }

    /// The run of any of `games` that was opened last.
    pub fn last_opened(&self, games: &[Id]) -> Option<String> {
        let notes = games.iter().map(|game| self.path(game, LAST_OPENED));
        self.files.read_text(&notes.max_by_key(|note| self.files.modified(note))?)
    }

    /// The run of `game` that was opened last, unless it is over.
    pub fn current(&self, game: &Id) -> Option<SavedRun> {
        let path = self.last_opened(std::slice::from_ref(game))?;
        self.describe(&path).ok().filter(|run| run.outcome == Outcome::Playing)
    }
}

fn number_of(path: &str) -> Option<u64> {
    let (_, name) = path.split_once('/')?;
    name.strip_suffix(".journal")?.parse().ok()
}
