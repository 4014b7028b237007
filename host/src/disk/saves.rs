//! Where a game's runs are kept: numbered files in a folder of its own. The one that was
//! played last is the current run.

use super::home::Home;
use super::recordings::Disk;
use crate::content::Definitions;
use crate::diagnostic::Diagnostic;
use crate::journal::Recording;
use crate::scene::SavedRun;
use crate::world::game_once_called;
use shiver_sdk::Id;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

/// The folder of one game's runs.
pub struct Saves {
    folder: PathBuf,
    /// The folders of the game's earlier ids. Their runs stay where they are, so that the earlier
    /// version of the game still finds them.
    earlier_folders: Vec<PathBuf>,
}

/// One run's file. These sort from the one played longest ago to the one played last.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct SaveFile {
    last_played: Duration,
    pub path: PathBuf,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct NumberedSave {
    number: u32,
    path: PathBuf,
}

impl Saves {
    /// The runs of `game`, including those that began under an id that it had before.
    pub fn of_game(home: &Home, game: &Id, defs: &Definitions) -> Self {
        let mut earlier_folders = Vec::new();
        for entry in home.saves().read_dir().into_iter().flatten().flatten() {
            let id = entry.file_name().display().to_string().replacen('.', ":", 1);
            if id.contains(':') && game_once_called(defs, &id) == Some(game) {
                earlier_folders.push(entry.path());
            }
        }
        let name = game.replace(|c: char| !c.is_alphanumeric() && c != '_' && c != '-', ".");
        Self { folder: home.saves().join(name), earlier_folders }
    }

    pub fn of_scenarios(home: &Home) -> Self {
        Self { folder: home.saves().join("scenarios"), earlier_folders: Vec::new() }
    }

    /// Whether `folder` is one in which these runs are kept.
    pub fn are_in(&self, folder: &Path) -> bool {
        self.folders().any(|own| own == folder)
    }

    fn folders(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.folder].into_iter().chain(&self.earlier_folders)
    }

    /// The file of the run that was played last or, if that is over, of the one that was begun last,
    /// unless that is over too.
    pub fn unfinished(&self) -> Result<Option<PathBuf>, Diagnostic> {
        let played_last = self.all().into_iter().max().map(|file| file.path);
        let begun_last = self.last().map(|save| save.path);
        for path in [played_last, begun_last].into_iter().flatten() {
            if !Self::is_finished(&path)? {
                return Ok(Some(path));
            }
        }
        Ok(None)
    }

    pub fn is_finished(path: &Path) -> Result<bool, Diagnostic> {
        match Recording::is_finished(&Disk, path) {
            Ok(is_finished) => Ok(is_finished),
            Err(problem) => {
                let hint = format!("{}; `--new` starts another run", problem.hint_text());
                Err(problem.hint(hint.trim_start_matches("; ")))
            }
        }
    }

    /// A path that no run has yet.
    pub fn next(&self) -> PathBuf {
        let number = self.last().map_or(1, |last| u64::from(last.number) + 1);
        self.folder.join(format!("{number:04}.journal"))
    }

    pub fn all(&self) -> Vec<SaveFile> {
        let mut files = Vec::new();
        for NumberedSave { path, .. } in self.numbered() {
            files.push(SaveFile { last_played: last_played(&path), path });
        }
        files
    }

    fn last(&self) -> Option<NumberedSave> {
        self.numbered().into_iter().max()
    }

    fn numbered(&self) -> Vec<NumberedSave> {
        let mut saves = Vec::new();
        for folder in self.folders() {
            let Ok(listing) = folder.read_dir() else { continue };
            for entry in listing.flatten() {
                let path = entry.path();
                if let Some(number) = number_of(&path) {
                    saves.push(NumberedSave { number, path });
                }
            }
        }
        saves
    }
}

fn number_of(path: &Path) -> Option<u32> {
    path.file_name()?.to_str()?.strip_suffix(".journal")?.parse().ok()
}

/// When a file was last written, as a time since 1970.
fn last_played(path: &Path) -> Duration {
    let modified = path.metadata().and_then(|metadata| metadata.modified()).unwrap_or(UNIX_EPOCH);
    modified.duration_since(UNIX_EPOCH).unwrap_or_default()
}

/// Makes the run at `path` the one that was played last, although no turn may follow. If that fails,
/// the run's next turn does the same.
pub fn mark_as_played(path: &Path) {
    if let Ok(file) = File::options().write(true).open(path) {
        _ = file.set_modified(SystemTime::now());
    }
}

/// How far the run in the file at `path` has got.
pub fn read_saved_run(path: &Path) -> Result<SavedRun, Diagnostic> {
    let recording = Recording::open(&Disk, path, None)?;
    Ok(SavedRun::new(&recording, last_played(path)))
}
