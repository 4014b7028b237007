//! `shiver play`.

use super::arguments::Play;
use super::{Verdict, report};
use crate::content::{installed, read_settings};
use crate::diagnostic::{Diagnostic, Result};
use crate::game::{Game, Inside, Library, Request, Saves, Setup};
use crate::home::Home;
use crate::lab::Scenario;
use crate::tui::{self, Tui};
use std::hash::{BuildHasher, RandomState};
use std::path::Path;

/// Short enough to read out to a friend.
fn random_seed() -> u64 {
    RandomState::new().hash_one(std::time::SystemTime::now()) % 1_000_000_000
}

pub fn play(arguments: &Play) -> Result<Verdict> {
    tui::require_terminal()?;
    let (home, choice) = (Home::find()?, &arguments.choice);
    let scenario = arguments.scenario.as_deref().map(Scenario::read).transpose()?;
    let library = choice.mods.load(
        installed(&home.mods())?.into_iter().chain(scenario.iter().flat_map(Scenario::mods)),
    )?;
    // A scenario says what its own settings are.
    let mut settings = if scenario.is_some() {
        Default::default()
    } else {
        read_settings(&home.settings(), &library.content.defs)?
    };
    settings.extend(choice.mods.settings(&library)?);
    let request = Request {
        game: choice.game.as_deref(),
        seed: choice.seed,
        // A scenario opens as it does in `run`.
        fallback_seed: if scenario.is_some() { 0 } else { random_seed() },
        save: None,
        scenario: scenario.as_ref().map(|scenario| scenario as &dyn Setup),
        settings,
    };
    let saves = |game| {
        if scenario.is_some() { Saves::of_scenarios(&home) } else { Saves::of_game(&home, &game) }
    };

    let game = match &choice.save {
        Some(save) if arguments.new && save.metadata().is_ok_and(|about| about.len() > 0) => {
            let problem = Diagnostic::error(format!(
                "{} exists, and a new game never overwrites a recording",
                save.display()
            ));
            return Err(problem
                .hint("name another file, or leave out --new to go on with it")
                .into());
        }
        Some(save) => Request { save: Some(save), ..request.clone() }.open(&library)?,
        None => {
            let saves = saves(if scenario.is_some() {
                Default::default()
            } else {
                library.game(request.game)?
            });
            let current =
                if arguments.new || scenario.is_some() { None } else { saves.unfinished()? };
            Request { save: Some(&current.unwrap_or_else(|| saves.next())), ..request.clone() }
                .open(&library)?
        }
    };
    let new_run = |last: &Game| {
        let save = saves(last.world().game_id.clone()).next();
        another_run(last, &save, request.clone(), &library)
    };
    let game = Tui::open()?.play(game, &new_run, &home.reports())?;
    take_leave(&game)
}

/// A run of the same game as `last`, on a seed of its own.
pub fn another_run(last: &Game, save: &Path, request: Request, library: &Library) -> Result<Game> {
    let (game, save) = (Some(&*last.world().game_id), Some(save));
    Request { game, seed: None, fallback_seed: random_seed(), save, ..request }.open(library)
}

/// Says, once the terminal is given back, what went wrong in a run and where it is saved.
pub fn take_leave(game: &Game) -> Result<Verdict> {
    let world = game.world();
    game.warnings().iter().for_each(report::aside);
    world
        .faults
        .iter()
        .rev()
        .take(3)
        .rev()
        .for_each(|fault| report::fault(fault, game.save_path()));
    if let Some(path) = game.save_path() {
        report::aside(format!(
            "Turn {} of seed {} is saved in {}",
            world.turn,
            world.seed,
            path.display()
        ));
    }
    Ok(Verdict::Done)
}
