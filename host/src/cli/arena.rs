//! `shiver arena`.

use super::arguments::Arena;
use super::{Verdict, replay, report};
use crate::diagnostic::{Diagnostic, Result};
use crate::disk::{Disk, Home};
use crate::journal::Recording;
use crate::lab::arena::Bout;
use crate::replay::Timeline;
use crate::scene::Viewer;
use crate::tui;

pub fn run(arguments: &Arena) -> Result<Verdict> {
    let library = arguments.mods.load([])?;
    let bout = Bout::parse(&arguments.bout, &library, arguments.mods.settings(&library)?)?;
    if arguments.watch {
        if !tui::has_terminal() {
            return Err(Diagnostic::error("--watch needs a terminal, and this is not one")
                .hint("use --rounds")
                .into());
        }
        // The round is played out first, so that the clock can pace it and never touch it.
        let folder = tempfile::tempdir()
            .map_err(|error| Diagnostic::io("write in", &std::env::temp_dir(), &error))?;
        let save = folder.path().join("arena.journal");
        bout.round(arguments.seed, Some(&save))?;
        let viewer =
            Viewer::new(Timeline::new(Recording::open(&Disk, &save, None)?), &library, None);
        return replay::watch(viewer.showing(), &library, &arguments.mods, &Home::find()?.saves());
    }
    let results = bout.rounds(arguments.seed, arguments.rounds)?;
    results.first_fault.iter().for_each(|fault| report::fault(fault, None));
    if arguments.json {
        report::json(&results)?;
        return Ok(Verdict::Done);
    }
    let width = results.sides.iter().map(|side| side.name.chars().count()).max().unwrap_or(0);
    let mut lines: Vec<String> =
        results.sides.iter().map(|it| format!("{:<width$}  won {}", it.name, it.wins)).collect();
    lines.push(format!(
        "{} rounds, {} drawn, {:.1} turns on average, {} faults",
        results.rounds, results.draws, results.mean_turns, results.faults
    ));
    report::print(&lines.join("\n"))?;
    Ok(Verdict::Done)
}
