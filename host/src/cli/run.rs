//! `shiver run`.

use super::arguments::Run;
use super::{Verdict, report};
use crate::content::Settings;
use crate::diagnostic::Result;
use crate::game::{Game, Inside, Library, Request, Setup, Summary, resume};
use crate::journal::{Recording, Script};
use crate::lab::{Failed, Judge, Length, Prompted, Scenario, drive};
use crate::player::Bot;
use crate::scene::{KeyMap, Typist};
use serde::Serialize;
use shiver_sdk::Id;

/// How many turns are played when nothing says.
const CAP: u32 = 1000;
const BOT_CAP: u32 = 20_000;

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
    let request = Request {
        game: choice.game.as_deref(),
        seed: choice.seed,
        fallback_seed: 0,
        save: choice.save.as_deref(),
        scenario: scenario.as_ref().map(|scenario| scenario as &dyn Setup),
        settings: choice.mods.settings(&library)?,
    };
    let mut game = request.open(&library)?;
    library.mods.take_logs().iter().for_each(report::log);
    game.diagnostics()
        .iter()
        .chain(&KeyMap::new(&game.world().defs).clashes)
        .for_each(report::aside);
    let expectations =
        scenario.as_ref().map(|scenario| scenario.expectations(&game.world().defs)).transpose()?;
    let mut judge = Judge::new(expectations.unwrap_or_default());
    judge.observe(game.world());

    let saved = game.script().cloned().unwrap_or_default();
    let script = scenario
        .as_ref()
        .map_or(saved.clone(), |it| Script { first_turn: saved.first_turn, ..it.script() });
    let (mut pilot, length) = plan(arguments, &script, &game, &library)?;
    let first_turn = game.world().turn;
    drive(&mut game, &mut pilot, length, |game, played| {
        played.logs.iter().for_each(report::log);
        judge.observe(game.world());
    })?;

    pilot.mistake.map_or(Ok(()), Err)?;
    let (world, failed) = (game.world(), judge.finish(game.world()));
    world
        .faults
        .iter()
        .filter(|fault| first_turn == 0 || fault.turn > first_turn)
        .take(10)
        .for_each(report::fault);
    match arguments.json {
        true => report::json(&Report { summary: game.summary(), failed: &failed }),
        false => report::text(world),
    }?;
    failed.iter().for_each(report::failure);
    Ok(if failed.is_empty() { Verdict::Done } else { Verdict::Failed })
}

/// Who plays, and for how long.
fn plan(
    arguments: &Run,
    script: &Script,
    game: &Game,
    library: &Library,
) -> Result<(Prompted, Length)> {
    let (world, asked) = (game.world(), arguments.turns.map(Length::Turns));
    let prompted = |pilot, choices: &[Id]| Prompted {
        pilot,
        choices: choices.iter().cloned().collect(),
        mistake: None,
    };
    if let Some(keys) = &arguments.keys {
        return Ok((
            prompted(Box::new(Typist::new(game, keys)), &[]),
            asked.unwrap_or(Length::UntilDone),
        ));
    }
    let played = world.turn.saturating_sub(script.first_turn);
    let length = asked.or(script.turns.map(|turns| Length::Turns(turns.saturating_sub(played))));
    if let Some(bot) = &arguments.bot {
        return Ok((
            prompted(Box::new(Bot::named(bot)?), &[]),
            length.unwrap_or(Length::Turns(BOT_CAP)),
        ));
    }
    let keys = String::from_utf8_lossy(&script.keys.0);
    let has_script = !keys.is_empty() || !script.choices.is_empty();
    let mut pilot = prompted(Box::new(Typist::new(game, &keys)), &script.choices);
    let has_begun = played > 0 || world.encounters.choices > 0;
    if let Some(save) = game.save_path().filter(|_| has_begun && has_script && !world.is_over()) {
        // A key can take many turns or none, so the only way to find the place in a scenario's keys
        // is to type them again, at a copy of its start.
        let mut copy = resume(
            library,
            Recording::open(save, Some(script.first_turn))?,
            None,
            &Settings::new(),
        )?;
        pilot.pilot = Box::new(Typist::new(&copy, &keys));
        drive(
            &mut copy,
            &mut pilot,
            Length::Reaching(world.turn, world.encounters.choices),
            |_, _| {},
        )?;
    }
    let length = length.or(has_script.then_some(Length::UntilDone)).unwrap_or_else(|| {
        if !world.is_over() {
            report::aside(format!(
                "note: with neither --turns nor --keys, the player waits for at most {CAP} turns"
            ));
        }
        Length::Turns(CAP)
    });
    Ok((pilot, length))
}
