//! `shiver run` plays without a terminal, and prints how the run stands.

use super::arguments::RunArgs;
use super::status::CliStatus;
use super::{describe, fuel_text, output};
use crate::diagnostic::Result;
use crate::game::{Game, Summary};
use crate::lab::fuel::{FuelMeter, FuelReport};
use crate::lab::{DEFAULT_TURNS, FailedExpectation, RunPlan, Scenario, SeedRange};
use crate::rules::LogEntry;
use crate::scene::KeyMap;
use serde::Serialize;

const MAX_FAULTS_PRINTED: usize = 10;

#[derive(Serialize)]
struct RunReport<'a> {
    #[serde(flatten)]
    summary: Summary,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    failed: &'a [FailedExpectation],
    #[serde(skip_serializing_if = "Option::is_none")]
    fuel_by_part: Option<FuelReport>,
}

pub fn run(args: &RunArgs) -> Result<CliStatus> {
    let scenario = args.scenario.as_deref().map(Scenario::read).transpose()?;
    let scenario_mods = scenario.as_ref().map(Scenario::mods).unwrap_or_default();
    let mods = args.run.mods.selection();
    let mut library = mods.load(&scenario_mods, output::eprint)?;
    let meter = if args.fuel { Some(FuelMeter::attach(&mut library)) } else { None };
    let plan = RunPlan {
        scenario: scenario.as_ref(),
        game: args.run.game.as_deref(),
        settings: mods.settings(&library)?,
        turns: args.turns,
        keys: args.keys.as_deref(),
        bot: args.bot.as_deref(),
        profile_file: args.profile.as_deref(),
        ..RunPlan::default()
    };
    let seeds = seed_range(args, plan.scenario);
    let first_seed = seeds.map(SeedRange::first).or(args.run.seed);

    let mut game = plan.open(&library, first_seed, args.run.save.as_deref())?;
    print_logs(&library.mods.take_logs());
    print_warnings(&plan, &game);
    let first_turn = game.world().turn;
    let warnings_printed = game.warnings().len();

    let finish_turn = |turn| {
        if let Some(meter) = &meter {
            meter.finish_turn(turn);
        }
    };
    finish_turn(first_turn);
    let result = plan.play(&mut game, &library, |played| {
        print_logs(&played.logs);
        finish_turn(played.turn);
    });
    game.sync_save();
    for warning in game.warnings().iter().skip(warnings_printed) {
        output::eprint(warning);
    }
    let mut failed = result?;
    let fuel_by_part = meter.map(|meter| meter.take_report(game.world().seed));
    if failed.is_empty()
        && let Some(seeds) = seeds
    {
        failed = plan.play_seeds_until_failure(&mut game, &library, seeds.all().skip(1))?;
    }

    for warning in plan.take_warnings() {
        output::eprint(warning);
    }
    print_new_faults(&game, first_turn);
    if args.json {
        output::print_json(&RunReport { summary: game.summary(), failed: &failed, fuel_by_part })?;
    } else {
        output::print(&describe::world(game.world()))?;
        if let Some(report) = &fuel_by_part {
            output::print(&fuel_text::table(report))?;
        }
    }
    for failure in &failed {
        output::eprint(describe::failed_expectation(failure));
    }
    Ok(CliStatus::passed_if(failed.is_empty()))
}

/// The scenario's range of seeds, unless `--seed` or `--save` picks out a single run.
fn seed_range<'a>(args: &RunArgs, scenario: Option<&'a Scenario>) -> Option<&'a SeedRange> {
    if args.run.seed.is_some() || args.run.save.is_some() {
        return None;
    }
    scenario?.seeds()
}

fn print_logs(logs: &[LogEntry]) {
    for entry in logs {
        output::eprint(format!("[{}] {}", entry.part, entry.text));
    }
}

fn print_warnings(plan: &RunPlan, game: &Game) {
    for warning in game.warnings() {
        output::eprint(warning);
    }
    for clash in &KeyMap::new(game.world(), true, false, &Vec::new()).clashes {
        output::eprint(clash);
    }
    if plan.profile_file.is_some() && !game.has_profile() {
        output::eprint("warning: --profile has no effect, because this run began without one");
    }
    if plan.length(game).is_none() && !game.world().is_over() {
        output::eprint(format!(
            "note: with neither --turns nor --keys, the player waits for at most {DEFAULT_TURNS} turns"
        ));
    }
}

/// Prints the faults that were not already in the save, which was opened at `first_turn`.
fn print_new_faults(game: &Game, first_turn: u32) {
    let faults = game.world().faults.iter();
    let new_faults = faults.filter(|fault| first_turn == 0 || fault.turn > first_turn);
    for fault in new_faults.take(MAX_FAULTS_PRINTED) {
        output::eprint(describe::fault(fault, game.save_path()));
    }
}
