//! `shiver run`.

use super::arguments::Run;
use super::{Verdict, report};
use crate::content::Settings;
use crate::diagnostic::Result;
use crate::game::{Game, Inside, Library, Request, Setup, Summary, resume};
use crate::home::Home;
use crate::journal::{Recording, Script};
use crate::lab::{Failed, Judge, Length, Scenario, drive};
use crate::scene::{KeyMap, Typist};
use serde::Serialize;

/// How many turns are played when nothing says.
const CAP: u32 = 1000;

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
    let mods: Vec<_> =
        scenario.iter().flat_map(Scenario::mods).chain(choice.mods.clone()).collect();
    let library = Library::load(&mods, Home::find().ok().map(|home| home.cache()).as_deref())?;
    let request = Request {
        game: choice.game.as_deref(),
        seed: choice.seed,
        fallback_seed: 0,
        save: choice.save.as_deref(),
        scenario: scenario.as_ref().map(|scenario| scenario as &dyn Setup),
        settings: choice.settings(&library.content.defs)?,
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
    let (mut typist, length) = plan(arguments, &script, &game, &library)?;
    let first_turn = game.world().turn;
    drive(&mut game, &mut typist, length, |game, played| {
        played.logs.iter().for_each(report::log);
        judge.observe(game.world());
    })?;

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

/// The keys to type, and for how long to play.
fn plan(
    arguments: &Run,
    script: &Script,
    game: &Game,
    library: &Library,
) -> Result<(Typist, Length)> {
    let asked = arguments.turns.map(Length::Turns);
    if let Some(keys) = &arguments.keys {
        return Ok((Typist::new(game, keys), asked.unwrap_or(Length::UntilDone)));
    }
    let (keys, played) = (
        String::from_utf8_lossy(&script.keys.0),
        game.world().turn.saturating_sub(script.first_turn),
    );
    let mut typist = Typist::new(game, &keys);
    if let Some(save) =
        game.save_path().filter(|_| played > 0 && !keys.is_empty() && !game.world().is_over())
    {
        // A key can take many turns or none, so the only way to find the place in a scenario's keys
        // is to type them again, at a copy of its start.
        let mut copy = resume(
            library,
            Recording::open(save, Some(script.first_turn))?,
            None,
            &Settings::new(),
        )?;
        drive(&mut copy, &mut typist, Length::Turns(played), |_, _| {})?;
    }
    let own = script.turns.map(|turns| Length::Turns(turns.saturating_sub(played)));
    let length = asked.or(own).or((!keys.is_empty()).then_some(Length::UntilDone)).unwrap_or_else(|| {
        if !game.world().is_over() {
            report::aside(format!("note: with neither --turns nor --keys, the player waits for at most {CAP} turns"));
        }
        Length::Turns(CAP)
    });
    Ok((typist, length))
}
