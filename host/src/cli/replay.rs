//! `shiver replay` and `shiver capture`.

use super::arguments::{Capture, Replay};
use super::export::export;
use super::loading::Mods;
use super::session::LocalSession;
use super::{Verdict, report};
use crate::content::Settings;
use crate::diagnostic::Result;
use crate::disk::{Disk, Home, read_mod, read_preferences, unused_journal_path};
use crate::game::summarize;
use crate::game::{Library, Request};
use crate::journal::Recording;
use crate::lab::{self};
use crate::replay::Timeline;
use crate::scene::{Leaving, Viewer};
use crate::tui::{self, Tui};
use std::path::Path;

pub fn replay(arguments: &Replay) -> Result<Verdict> {
    let mut recording = Recording::open(&Disk, &arguments.file, arguments.turn)?;
    if recording.is_torn {
        report::aside("warning: the recording ends in a half-written turn, which was never shown");
    }
    let summary = arguments.json.then(|| summarize(&recording.world));
    if let Some(out) = &arguments.html {
        export(arguments, out, &mut recording, None)?;
        summary.iter().try_for_each(report::json)?;
    } else if let Some(summary) = summary {
        report::json(&summary)?;
    } else if !tui::has_terminal() {
        report::text(&recording.world)?;
    } else {
        let library = arguments.mods.load([])?;
        let viewer = Viewer::new(Timeline::new(recording), &library, arguments.turn);
        return watch(
            viewer,
            &library,
            &arguments.mods,
            arguments.file.parent().unwrap_or(Path::new("")),
        );
    }
    Ok(Verdict::Done)
}

/// Shows `viewer`. If the player takes over, the run goes on in a new file in `folder`.
pub fn watch(mut viewer: Viewer, library: &Library, mods: &Mods, folder: &Path) -> Result<Verdict> {
    let (home, mut tui) = (Home::find()?, Tui::open()?);
    if tui.view(&mut viewer)? == Leaving::Exit {
        return Ok(Verdict::Done);
    }
    let recording = viewer.timeline.recording;
    let name = recording.path().file_stem().unwrap_or_default().display();
    let save = unused_journal_path(folder, &format!("{name}-turn-{}", recording.world.turn));
    let game = Request { save: Some(&save), ..Request::default() }.fork(
        library,
        &Disk,
        recording,
        Settings::new(),
    )?;
    let (preferences, library) =
        (read_preferences(&home.settings(), &library.content.defs)?, library.clone());
    LocalSession {
        preferences,
        home,
        mods,
        scenario: None,
        library,
        is_at_home: false,
        started: std::time::Instant::now(),
        is_watching: false,
    }
    .play(tui, Some(game))
}

pub fn capture(arguments: &Capture) -> Result<Verdict> {
    arguments.mods.iter().try_for_each(|folder| read_mod(folder).map(drop))?;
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
