//! Records a run again from its commands, with the mods as they are now.

use super::opening::{recorded_opening, recorded_profile};
use crate::diagnostic::Result;
use crate::game::{Game, Library, Request, Setup, Start};
use crate::journal::{Command, Header, Recording, Script};
use crate::profile::{Profile, ProfileSource};
use crate::rules::Opening;
use crate::storage::Storage;
use std::collections::VecDeque;
use std::path::Path;

/// How much of the old run the new one repeats.
#[derive(Debug, Clone, Copy)]
pub struct RecordedAgain {
    pub commands: usize,
    /// The other commands were refused, or came after the run had ended.
    pub commands_played: usize,
}

/// Starts the run of `recording` again in a new save at `path`, and gives it the same commands and
/// bookmarks.
pub fn record_again(
    recording: &mut Recording,
    library: &Library,
    storage: &dyn Storage,
    path: &Path,
) -> Result<RecordedAgain> {
    let mut game = begin_again(recording, library, storage, path)?;
    let mut result = RecordedAgain { commands: 0, commands_played: 0 };
    let mut bookmarks = VecDeque::from(recording.bookmarks().to_vec());

    loop {
        let steps_before = recording.steps_applied();
        while let Some(bookmark) = bookmarks.pop_front_if(|next| next.steps_before <= steps_before)
        {
            game.bookmark(&bookmark.note)?;
        }

        let mut command = None;
        if !recording
            .advance(|_, step, _| _ = command.get_or_insert_with(|| step.command.clone()))?
        {
            return Ok(result);
        }
        let Some(command) = command.filter(Command::is_from_player) else { continue };
        result.commands += 1;
        if !game.world().is_over() && game.execute(command)?.refusal.is_none() {
            result.commands_played += 1;
        }
    }
}

/// Starts the run, and leaves `recording` after its first step.
fn begin_again(
    recording: &mut Recording,
    library: &Library,
    storage: &dyn Storage,
    path: &Path,
) -> Result<Game> {
    let mut opening = None;
    let mut profile = ProfileSource::default();
    recording.rewind();
    recording.advance(|world, step, index| {
        if index == 0 {
            opening = recorded_opening(&step.events, &world.defs);
            profile = ProfileSource::Given(recorded_profile(&step.events, &world.defs));
        }
    })?;

    let header = &recording.header;
    let is_scenario = opening.is_some() || header.script.is_some();
    let scenario = is_scenario.then_some(RecordedScenario { header, opening });
    let request = Request {
        game: Some(&header.game),
        seed: Some(header.seed),
        save: Some(path),
        scenario: scenario.as_ref().map(|scenario| scenario as &dyn Setup),
        settings: header.defs.chosen.clone(),
        profile,
        ..Request::default()
    };
    request.open(library, storage)
}

/// The scenario that a recording began from.
struct RecordedScenario<'a> {
    header: &'a Header,
    opening: Option<Opening>,
}

impl Setup for RecordedScenario<'_> {
    fn script(&self) -> Script {
        self.header.script.clone().unwrap_or_default()
    }

    fn start(&self, library: &Library, game: Option<&str>) -> Result<Start> {
        Ok(Start::New {
            game: library.game(game)?,
            seed: None,
            opening: self.opening.clone().map(Box::new),
            settings: Default::default(),
            profile: Profile::default(),
        })
    }
}
