//! Where a game's runs are kept: numbered files in a folder of its own, the last being current.

use crate::content::Builtin;
use crate::diagnostic::Diagnostic;
use crate::home::Home;
use crate::journal::Recording;
use crate::world::Outcome;
use shiver_sdk::{Id, Text};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

pub struct Saves(PathBuf);

impl Saves {
    pub fn of_game(home: &Home, game: &Id) -> Self {
        Self(
            home.saves()
                .join(game.replace(|c: char| !c.is_alphanumeric() && c != '_' && c != '-', ".")),
        )
    }

    pub fn of_scenarios(home: &Home) -> Self {
        Self(home.saves().join("scenarios"))
    }

    /// The latest run's file, unless that run is over.
    pub fn unfinished(&self) -> Result<Option<PathBuf>, Diagnostic> {
        let Some((_, path)) = self.last() else { return Ok(None) };
        let is_over = Recording::is_finished(&path).map_err(|problem| {
            let hint = format!("{}; `--new` starts another run", problem.hint_text());
            problem.hint(hint.trim_start_matches("; "))
        })?;
        Ok((!is_over).then_some(path))
    }

    /// A name that no run has yet.
    pub fn next(&self) -> PathBuf {
        self.0.join(format!(
            "{:04}.journal",
            self.last().map_or(1, |(number, _)| u64::from(number) + 1)
        ))
    }

    /// Each run's file, with when it was last played.
    pub fn all(&self) -> Vec<(SystemTime, PathBuf)> {
        self.numbered().into_iter().map(|(_, path)| (played(&path), path)).collect()
    }

    fn last(&self) -> Option<(u32, PathBuf)> {
        self.numbered().into_iter().max()
    }

    fn numbered(&self) -> Vec<(u32, PathBuf)> {
        let paths = self.0.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let number =
            |path: &PathBuf| path.file_name()?.to_str()?.strip_suffix(".journal")?.parse().ok();
        paths.filter_map(|path| Some((number(&path)?, path))).collect()
    }
}

fn played(path: &Path) -> SystemTime {
    path.metadata().and_then(|about| about.modified()).unwrap_or(SystemTime::UNIX_EPOCH)
}

/// How far a run has got.
#[derive(Debug, Clone)]
pub struct SavedRun {
    pub path: PathBuf,
    pub played: SystemTime,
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
    pub fn read(path: &Path) -> Result<Self, Diagnostic> {
        let world = Recording::open(path, None)?.world;
        Ok(Self {
            path: path.into(),
            played: played(path),
            game: world.game_id.clone(),
            game_name: world.game.about.name.clone(),
            seed: world.seed,
            turn: world.turn,
            exp: world.player().number(Builtin::Exp),
            level: world.defs.levels.name(&world.here.id),
            outcome: world.outcome,
            last_words: world.last_words.clone(),
        })
    }
}

/// A path in `folder` for a recording called `name`, at which there is none yet. The name may come
/// from a recording, so only its harmless characters are kept.
pub fn unused(folder: &Path, name: &str) -> PathBuf {
    let name = name.replace(|c: char| !c.is_alphanumeric() && c != '_', "-");
    let numbered = (2..).map(|n| format!("{name}-{n}"));
    let mut paths =
        [name.clone()].into_iter().chain(numbered).map(|name| folder.join(name + ".journal"));
    paths.find(|path| !path.exists()).unwrap_or_default()
}
