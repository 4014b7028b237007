//! `shiver play` plays in the terminal. `serve` and `replay` start and end a session the same way.

use super::arguments::PlayArgs;
use super::status::CliStatus;
use super::{describe, output};
use crate::diagnostic::Result;
use crate::game::Game;
use crate::scene::App;
use crate::session::{self, LocalSession, SessionOptions, StartedSession};
use crate::tui::{self, Tui};
use crate::workbench::watch;

/// How many of the latest faults are printed when a session ends.
const MAX_FAULTS_PRINTED: usize = 3;

pub fn run(args: &PlayArgs) -> Result<CliStatus> {
    tui::require_terminal()?;
    let started = start_session(args)?;
    let mut tui = Tui::open(args.ascii)?;
    if !started.watched_mods.is_empty() {
        watch(&started.watched_mods, tui.reload_notifier())?;
    }
    play_session(started, move |app| tui.play(app))
}

pub fn start_session(args: &PlayArgs) -> Result<StartedSession> {
    let options = SessionOptions {
        mods: args.run.mods.selection(),
        game: args.run.game.as_deref(),
        seed: args.run.seed,
        save: args.run.save.as_deref(),
        scenario: args.scenario.as_deref(),
        wants_new_run: args.new,
        is_daily: args.daily,
        is_watching: args.watch,
    };
    session::start(&options, output::eprint)
}

/// Lets `front_end` play, and then says what went wrong and where the run is saved.
///
/// A `front_end` that uses the terminal must own it, so that it is restored before that is printed.
pub fn play_session(
    started: StartedSession,
    front_end: impl FnOnce(&mut App) -> Result<()>,
) -> Result<CliStatus> {
    let mut session = started.session;
    if let Some(mut game) = session.play(started.game, front_end)? {
        game.sync_save();
        report_on_exit(&session, &game);
    }
    Ok(CliStatus::Done)
}

fn report_on_exit(session: &LocalSession, game: &Game) {
    let world = game.world();
    for warning in game.warnings() {
        output::eprint(warning);
    }
    for fault in world.faults.iter().skip(world.faults.len().saturating_sub(MAX_FAULTS_PRINTED)) {
        output::eprint(describe::fault(fault, game.save_path()));
    }

    let Some(save) = game.save_path() else { return };
    if !world.faults.is_empty() {
        let faults: Vec<String> =
            world.faults.iter().map(|fault| describe::fault(fault, Some(save))).collect();
        match session.write_fault_list(&(faults.join("\n\n") + "\n")) {
            Ok(path) => output::eprint(format!("Every fault is in {}", path.display())),
            Err(problem) => output::eprint(problem),
        }
    }
    output::eprint(format!(
        "Turn {} of seed {} is saved in {}",
        world.turn,
        world.seed,
        save.display()
    ));
}
