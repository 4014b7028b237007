//! Continues a run from an earlier turn, in a new save, and leaves the old save as it was.

use crate::content::Settings;
use crate::diagnostic::Result;
use crate::disk::{Disk, Saves, unused_journal_path};
use crate::game::{Game, Library, Request};
use crate::journal::Recording;
use std::path::{Path, PathBuf};

/// Plays on from the turn that `recording` is at, into a new save at `save`.
pub fn fork(
    recording: Recording,
    save: &Path,
    library: &Library,
    settings: Settings,
) -> Result<Game> {
    let request = Request { save: Some(save), ..Request::default() };
    request.fork(library, &Disk, recording, settings)
}

/// Forks `recording` like [`fork`], and then repeats what the player did in its next turn.
pub fn fork_and_repeat_turn(
    recording: Recording,
    save: &Path,
    library: &Library,
    settings: Settings,
) -> Result<Game> {
    let turn = recording.world.turn;
    let commands = recording.commands_ahead();
    let mut game = fork(recording, save, library, settings)?;

    for command in commands {
        if game.world().turn != turn || game.world().is_over() {
            break;
        }
        game.execute(command)?;
    }
    Ok(game)
}

/// Where to save a redo of the run in `save`. If that is one of `saves`, the redo becomes the next
/// of them. Otherwise it goes beside `save`.
pub fn redo_save_path(save: &Path, saves: &Saves) -> PathBuf {
    let folder = save.parent().unwrap_or(save);
    if saves.are_in(folder) {
        return saves.next();
    }
    let name = save.file_stem().unwrap_or_default().display();
    unused_journal_path(folder, &format!("{name}-redo"))
}

/// Where in `folder` to save the run of a player who takes over from `recording`.
pub fn takeover_save_path(recording: &Recording, folder: &Path) -> PathBuf {
    let name = recording.path().file_stem().unwrap_or_default().display();
    unused_journal_path(folder, &format!("{name}-turn-{}", recording.world.turn))
}
