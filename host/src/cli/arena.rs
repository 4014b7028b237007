//! `shiver arena` sets monsters against monsters.

use super::arguments::ArenaArgs;
use super::status::CliStatus;
use super::{describe, output, replay};
use crate::diagnostic::{Diagnostic, Result};
use crate::disk::Home;
use crate::game::Library;
use crate::lab::arena::{Bout, BoutResults};
use crate::replay::Timeline;
use crate::scene::Viewer;
use crate::tui;
use crate::words::counted;

pub fn run(args: &ArenaArgs) -> Result<CliStatus> {
    let mods = args.mods.selection();
    let library = mods.load(&[], output::eprint)?;
    let bout = Bout::parse(&args.bout, &library, mods.settings(&library)?)?;
    if args.watch {
        return watch_round(args, &bout, &library);
    }

    let results = bout.play_rounds(args.seed, args.rounds)?;
    if let Some(fault) = &results.first_fault {
        output::eprint(describe::fault(fault, None));
    }
    if args.json {
        output::print_json(&results)?;
    } else {
        output::print(&results_text(&results))?;
    }
    Ok(CliStatus::Done)
}

fn watch_round(args: &ArenaArgs, bout: &Bout, library: &Library) -> Result<CliStatus> {
    if !tui::has_terminal() {
        let problem = Diagnostic::error("--watch needs a terminal, and this is not one");
        return Err(problem.hint("use --rounds").into());
    }

    // The round is played to its end first, so that the clock paces it but cannot change it.
    let folder = tempfile::tempdir()
        .map_err(|error| Diagnostic::io("write in", &std::env::temp_dir(), &error))?;
    let recording = bout.record_round(args.seed, folder.path())?;

    let viewer = Viewer::new(Timeline::new(recording), library, None).with_autoplay();
    replay::show_viewer(viewer, library, args.mods.selection(), &Home::find()?.saves(), false)
}

fn results_text(results: &BoutResults) -> String {
    let width = results.sides.iter().map(|side| side.name.chars().count()).max().unwrap_or(0);
    let mut lines = Vec::new();
    for side in &results.sides {
        lines.push(format!("{:<width$}  won {}", side.name, side.wins));
    }
    lines.push(format!(
        "{}, {} drawn, {:.1} turns on average, {}",
        counted(results.rounds, "round"),
        results.draws,
        results.mean_turns,
        counted(results.faults, "fault")
    ));
    lines.join("\n")
}
