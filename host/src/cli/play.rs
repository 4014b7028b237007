//! `shiver play`, and the choice of a run that it shares with `serve`.

use super::Verdict;
use super::arguments::Play;
use super::session::{LocalSession, random_seed, unnamed};
use crate::diagnostic::{Diagnostic, Result};
use crate::disk::{Disk, Home, read_preferences};
use crate::game::{Game, Request};
use crate::lab::Scenario;
use crate::tui::{self, Tui};
use crate::workbench::{build, needs_building, watch};
use std::path::PathBuf;

/// What a sitting starts with.
pub struct Opening<'a> {
    pub session: LocalSession<'a>,
    /// With none, it starts at the title screen.
    pub game: Option<Game>,
    /// The mods to reload when they change.
    pub watched: Vec<PathBuf>,
}

pub fn play(arguments: &Play) -> Result<Verdict> {
    tui::require_terminal()?;
    let (Opening { session, game, watched }, tui) = (open(arguments)?, Tui::open()?);
    if !watched.is_empty() {
        watch(&watched, tui.reloader())?;
    }
    session.play(tui, game)
}

pub fn open(arguments: &Play) -> Result<Opening<'_>> {
    let (home, choice) = (Home::find()?, &arguments.choice);
    let scenario = arguments.scenario.as_deref().map(Scenario::read).transpose()?;
    let named = scenario.iter().flat_map(Scenario::mods).chain(choice.mods.folders.clone());
    let watched: Vec<PathBuf> = named.filter(|_| arguments.watch).collect();
    if arguments.watch && watched.is_empty() {
        return Err(Diagnostic::error("there is no mod to watch")
            .hint("name its folder with --mod")
            .into());
    }
    watched
        .iter()
        .filter(|folder| needs_building(folder))
        .try_for_each(|folder| build(folder, true))?;
    let library = choice.mods.load(unnamed(&home, scenario.as_ref())?)?;
    let session = LocalSession {
        preferences: read_preferences(&home.settings(), &library.content.defs)?,
        home,
        mods: &choice.mods,
        scenario,
        library,
        is_at_home: true,
        started: std::time::Instant::now(),
        is_watching: arguments.watch,
    };

    let is_scenario = session.scenario.is_some();
    let save = match &choice.save {
        Some(save) if arguments.new && save.metadata().is_ok_and(|about| about.len() > 0) => {
            let problem = Diagnostic::error(format!(
                "{} exists, and a new game never overwrites a recording",
                save.display()
            ));
            return Err(problem
                .hint("name another file, or leave out --new to go on with it")
                .into());
        }
        Some(save) => save.clone(),
        None if is_scenario => session.saves(&Default::default()).next(),
        None => {
            let saves = session.saves(&session.library.game(choice.game.as_deref())?);
            let is_plain = choice.game.is_none()
                && choice.seed.is_none()
                && !arguments.new
                && !arguments.watch;
            match (!arguments.new).then(|| saves.unfinished()).transpose()?.flatten() {
                // A mistake in the settings is told at once, and not when a game is chosen.
                None if is_plain => {
                    session.request()?;
                    return Ok(Opening { session, game: None, watched });
                }
                current => current.unwrap_or_else(|| saves.next()),
            }
        }
    };
    // A scenario opens as it does in `run`.
    let fallback_seed = if is_scenario { 0 } else { random_seed() };
    let request = Request {
        game: choice.game.as_deref(),
        seed: choice.seed,
        fallback_seed,
        save: Some(&save),
        ..session.request()?
    };
    let game = Some(request.open(&session.library, &Disk)?);
    Ok(Opening { session, game, watched })
}
