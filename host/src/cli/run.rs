//! `shiver run`.

use super::arguments::Run;
use super::trial::{CAP, Trial};
use super::{Verdict, report};
use crate::diagnostic::Result;
use crate::game::Summary;
use crate::lab::{Failed, Scenario};
use crate::scene::KeyMap;
use serde::Serialize;

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    summary: Summary,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    failed: &'a [Failed],
}

pub fn run(arguments: &Run) -> Result<Verdict> {
    let choice = &arguments.choice;
    let scenario = arguments.scenario.as_deref().map(Scenario::read).transpose()?;
    let library = choice.mods.load(scenario.iter().flat_map(Scenario::mods))?;
    let trial = Trial {
        scenario: scenario.as_ref(),
        game: choice.game.as_deref(),
        settings: choice.mods.settings(&library)?,
        turns: arguments.turns,
        keys: arguments.keys.as_deref(),
        bot: arguments.bot.as_deref(),
    };
    // A scenario's range of seeds is played until one fails. A save or a flag picks one of them.
    let range = trial
        .scenario
        .and_then(Scenario::seeds)
        .filter(|_| choice.seed.is_none() && choice.save.is_none());
    let mut seeds = range.into_iter().flat_map(|seeds| seeds.0.clone());

    let mut game = trial.open(&library, seeds.next().or(choice.seed), choice.save.as_deref())?;
    library.mods.take_logs().iter().for_each(report::log);
    game.warnings()
        .iter()
        .chain(&KeyMap::new(game.world(), true, false, &Vec::new()).clashes)
        .for_each(report::aside);
    if trial.length(&game).is_none() && !game.world().is_over() {
        report::aside(format!(
            "note: with neither --turns nor --keys, the player waits for at most {CAP} turns"
        ));
    }
    let first_turn = game.world().turn;
    let mut failed =
        trial.play(&mut game, &library, |played| played.logs.iter().for_each(report::log))?;
    while let Some(seed) = seeds.next().filter(|_| failed.is_empty()) {
        game = trial.open(&library, Some(seed), None)?;
        failed = trial.play(&mut game, &library, |_| {})?;
    }

    let faults =
        game.world().faults.iter().filter(|fault| first_turn == 0 || fault.turn > first_turn);
    faults.take(10).for_each(|fault| report::fault(fault, game.save_path()));
    match arguments.json {
        true => report::json(&Report { summary: game.summary(), failed: &failed }),
        false => report::text(game.world()),
    }?;
    failed.iter().map(report::failure_text).for_each(report::aside);
    Verdict::passed_if(failed.is_empty())
}
