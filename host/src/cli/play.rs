//! `shiver play`.

use super::arguments::Play;
use super::{Verdict, report};
use crate::content::{installed, read_settings};
use crate::diagnostic::{Diagnostic, Result};
use crate::game::{Game, Inside, Request, Saves, Setup};
use crate::home::Home;
use crate::lab::Scenario;
use crate::tui;
use std::hash::{BuildHasher, RandomState};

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
    let game = tui::play(game, &|last: &Game| {
        let id = &last.world().game_id;
        let save = saves(id.clone()).next();
        Request {
            game: Some(id),
            seed: None,
            fallback_seed: random_seed(),
            save: Some(&save),
            ..request.clone()
        }
        .open(&library)
    })?;
    game.warnings().iter().for_each(report::aside);
    game.world().faults.iter().rev().take(3).rev().for_each(report::fault);
    if let Some(path) = game.save_path() {
        report::aside(format!(
            "Turn {} of seed {} is saved in {}",
            game.world().turn,
            game.world().seed,
            path.display()
        ));
    }
    Ok(Verdict::Done)
}
