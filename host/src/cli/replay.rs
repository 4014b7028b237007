//! `shiver replay` shows a recorded run.

use super::arguments::ReplayArgs;
use super::play::play_session;
use super::status::CliStatus;
use super::{describe, output, replay_page};
use crate::diagnostic::Result;
use crate::disk::{Disk, Home};
use crate::game::account::account;
use crate::game::{Library, summarize};
use crate::journal::Recording;
use crate::mod_selection::ModSelection;
use crate::patience::interrupt;
use crate::replay::Timeline;
use crate::scene::{Viewer, ViewerOutcome};
use crate::session::take_over_replay;
use crate::tui::{self, Tui};
use std::path::Path;

pub fn run(args: &ReplayArgs) -> Result<CliStatus> {
    let mut recording = Recording::open(&Disk, &args.file, args.turn)?;
    if recording.is_torn {
        output::eprint("warning: the recording ends in a half-written turn, which was never shown");
    }

    if args.html.is_some() {
        interrupt::catch();
    }
    if args.account {
        output::print(account(&recording.world).trim_end())?;
    } else if args.json {
        // The summary is taken first, because writing the page moves the recording to its end.
        let summary = summarize(&recording.world);
        if let Some(out) = &args.html {
            replay_page::write_page(args, out, &mut recording, None)?;
        }
        output::print_json(&summary)?;
    } else if let Some(out) = &args.html {
        replay_page::write_page(args, out, &mut recording, None)?;
    } else if !tui::has_terminal() {
        output::print(&describe::world(&recording.world))?;
    } else {
        let mods = args.mods.selection();
        let library = mods.load(&[], output::eprint)?;
        let viewer = Viewer::new(Timeline::new(recording), &library, args.turn);
        let save_folder = args.file.parent().unwrap_or(Path::new(""));
        return show_viewer(viewer, &library, mods, save_folder, args.ascii);
    }
    Ok(if interrupt::has_come() { CliStatus::Interrupted } else { CliStatus::Done })
}

/// Shows `viewer` in the terminal. If the player takes over, the run goes on in a new file in
/// `save_folder`.
pub fn show_viewer(
    mut viewer: Viewer,
    library: &Library,
    mods: ModSelection,
    save_folder: &Path,
    is_ascii: bool,
) -> Result<CliStatus> {
    let home = Home::find()?;
    let mut tui = Tui::open(is_ascii)?;
    if tui.view(&mut viewer)? == ViewerOutcome::Exit {
        return Ok(CliStatus::Done);
    }

    let recording = viewer.timeline.recording;
    let started = take_over_replay(recording, save_folder, home, mods, library.clone())?;
    play_session(started, move |app| tui.play(app))
}
