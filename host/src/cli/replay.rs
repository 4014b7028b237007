//! `shiver replay` and `shiver capture`.

use super::arguments::{Capture, Replay};
use super::play::{another_run, take_leave};
use super::{Verdict, report};
use crate::content::{ModFiles, Settings};
use crate::diagnostic::Result;
use crate::game::{Game, Inside, Library, Request, Saves, Summary, unused};
use crate::home::Home;
use crate::journal::Recording;
use crate::lab::{self, Timeline};
use crate::scene::{Leaving, Viewer};
use crate::tui::{self, Tui};
use std::path::Path;

pub fn replay(arguments: &Replay) -> Result<Verdict> {
    let recording = Recording::open(&arguments.file, arguments.turn)?;
    if recording.is_torn {
        report::aside("warning: the recording ends in a half-written turn, which was never shown");
    }
    if arguments.json {
        report::json(&Summary::of(&recording.world))?;
    } else if !tui::has_terminal() {
        report::text(&recording.world)?;
    } else {
        let library = Library::load(&arguments.mods, Home::find_cache().as_deref())?;
        let viewer = Viewer::new(Timeline::new(recording), &library, arguments.turn);
        return watch(viewer, &library, arguments.file.parent().unwrap_or(Path::new("")));
    }
    Ok(Verdict::Done)
}

/// Shows `viewer`. If the player takes over, the run goes on in a new file in `folder`.
pub fn watch(mut viewer: Viewer, library: &Library, folder: &Path) -> Result<Verdict> {
    let (home, mut tui) = (Home::find()?, Tui::open()?);
    if tui.view(&mut viewer)? == Leaving::Exit {
        return Ok(Verdict::Done);
    }
    let recording = viewer.timeline.recording;
    let name = recording.path().file_stem().unwrap_or_default().display();
    let save = unused(folder, &format!("{name}-turn-{}", recording.world.turn));
    let game = Request { save: Some(&save), ..Request::default() }.fork(
        library,
        recording,
        Settings::new(),
    )?;
    let new_run = |last: &Game| {
        another_run(
            last,
            &Saves::of_game(&home, &last.world().game_id).next(),
            Request::default(),
            library,
        )
    };
    let game = tui.play(game, &new_run, &home.reports())?;
    drop(tui);
    take_leave(&game)
}

pub fn capture(arguments: &Capture) -> Result<Verdict> {
    arguments.mods.iter().try_for_each(|folder| ModFiles::read(folder).map(drop))?;
    let scenario = lab::capture(&arguments.file, arguments.turn, &arguments.out, &arguments.mods)?;
    match arguments.json {
        true => report::json(&serde_json::json!({ "scenario": scenario.to_string_lossy() })),
        false => report::print(&format!(
            "Edit its expectations, then: shiver run {}",
            scenario.display()
        )),
    }?;
    Ok(Verdict::Done)
}
