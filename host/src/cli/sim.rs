//! `shiver sim` plays many seeds, and reports on them.

use super::arguments::SimArgs;
use super::chart::{RowOrder, bar_chart};
use super::status::CliStatus;
use super::{fuel_text, output};
use crate::diagnostic::Result;
use crate::disk::{Home, read_profile};
use crate::lab::sim::{PreparedSweep, Sweep, SweepDifference, SweepTotals};
use crate::lab::{RunPlan, Scenario, SeedRange};
use crate::patience::{interrupt, progress};
use crate::words::counted;
use serde::Serialize;
use std::path::Path;

/// This bot plays unless `--bot` names another, or a scenario supplies the keys.
const DEFAULT_BOT: &str = "brawler";
const MAX_SEEDS_LISTED: usize = 10;

#[derive(Serialize)]
struct SimReport {
    totals: SweepTotals,
    #[serde(flatten)]
    sweep: Sweep,
    #[serde(skip_serializing_if = "Option::is_none")]
    difference: Option<SweepDifference>,
    /// The report on the build that `--against` names.
    #[serde(skip_serializing_if = "Option::is_none")]
    against: Option<Box<Self>>,
}

impl SimReport {
    fn new(sweep: Sweep) -> Self {
        Self { totals: SweepTotals::of(&sweep.runs), sweep, difference: None, against: None }
    }

    /// If `other` was interrupted, the report is on the seeds that both have played.
    fn comparing(mut sweep: Sweep, other: Sweep) -> Self {
        sweep.runs.truncate(other.runs.len());
        let difference = Some(SweepDifference::between(&sweep.runs, &other.runs));
        Self { difference, against: Some(Box::new(Self::new(other))), ..Self::new(sweep) }
    }
}

pub fn run(args: &SimArgs) -> Result<CliStatus> {
    let sweep = match &args.seeds {
        Some(seeds) => play_sweep(args, seeds, None)?,
        None => Sweep::merge(&args.merge)?,
    };
    let report = match (&args.seeds, &args.against) {
        (Some(seeds), Some(other_build)) if !interrupt::has_come() => {
            SimReport::comparing(sweep, play_sweep(args, seeds, Some(other_build))?)
        }
        _ => SimReport::new(sweep),
    };

    if args.json {
        output::print_json(&report)?;
    } else {
        output::print(&report_text(&report))?;
    }
    if let Some(seeds) = &args.seeds
        && report.totals.count < seeds.count()
    {
        let next = seeds.first() + report.totals.count;
        let end = u128::from(seeds.first()) + u128::from(seeds.count());
        output::eprint(format!("Interrupted. To play the rest, use --seeds {next}..{end}"));
        return Ok(CliStatus::Interrupted);
    }
    if interrupt::has_come() {
        return Ok(CliStatus::Interrupted);
    }
    Ok(CliStatus::passed_if(report.totals.failed.is_empty()))
}

/// Plays every seed. If there is an `other_build` of a mod, it replaces any mod of its id.
fn play_sweep(args: &SimArgs, seeds: &SeedRange, other_build: Option<&Path>) -> Result<Sweep> {
    let scenario = args.scenario.as_deref().map(Scenario::read).transpose()?;
    let scenario_mods = scenario.as_ref().map(Scenario::mods).unwrap_or_default();
    let mods = args.mods.selection();
    let library = match other_build {
        Some(path) => mods.load_with_other_build(&scenario_mods, path, output::eprint)?,
        None => mods.load(&scenario_mods, output::eprint)?,
    };
    let default_bot = if scenario.is_none() { Some(DEFAULT_BOT) } else { None };
    let plan = RunPlan {
        scenario: scenario.as_ref(),
        game: args.game.as_deref(),
        settings: mods.settings(&library)?,
        turns: args.turns,
        keys: None,
        bot: args.bot.as_deref().or(default_bot),
        profile: args.profile.as_deref().map(read_profile).transpose()?.unwrap_or_default(),
        ..RunPlan::default()
    };

    let mut prepared = PreparedSweep::new(&plan, library, seeds)?;
    prepared.measures_fuel = args.fuel;
    for warning in &prepared.warnings {
        output::eprint(warning);
    }

    if other_build.is_none() {
        interrupt::catch();
    }
    let bar = progress::bar(seeds.count(), format!("Playing {}", counted(seeds.count(), "seed")));
    let jobs = args.jobs.map(usize::from);
    let sweep = prepared.play(jobs, Home::find_cache().as_deref(), || bar.inc(1));
    drop(bar);
    for warning in plan.take_warnings() {
        output::eprint(warning);
    }
    sweep
}

fn report_text(report: &SimReport) -> String {
    let totals = &report.totals;
    let other_totals = report.against.as_ref().map(|against| &against.totals);
    let game = report.sweep.setup.get(&"game".into()).cloned().unwrap_or_default();
    let mean_turns = totals.turns / totals.count.max(1);

    let mut lines = vec![
        format!(
            "{} of {game}, {} on average",
            counted(totals.count, "run"),
            counted(mean_turns, "turn")
        ),
        format!("won {}, dead {}, unfinished {}", totals.wins, totals.deaths, totals.unfinished),
    ];
    if let Some(difference) = &report.difference
        && let Some(other_totals) = other_totals
    {
        lines.push(format!("the other build won {}", other_totals.wins));
        lines.extend(difference_lines(difference));
    }
    lines.extend(chart_lines(totals, other_totals));
    if !totals.fuel_by_part.is_empty() {
        lines.push(fuel_text::table(&totals.fuel_by_part));
    }

    lines.push(if totals.faults.is_empty() { "\nNo faults" } else { "\nFaults" }.into());
    for (fault, seeds) in &totals.faults {
        lines.push(format!("  {fault} in {}", seed_list(seeds)));
    }
    for (location, seeds) in &totals.failed {
        lines.push(format!("failed: {location} in {}", seed_list(seeds)));
    }
    lines.join("\n")
}

fn difference_lines(difference: &SweepDifference) -> Vec<String> {
    let change = difference.win_rate * 100.0;
    let margin = difference.margin * 100.0;
    vec![
        format!(
            "difference: {change:+.1} ± {margin:.1} points, from {} wins gained and {} lost",
            difference.wins_gained, difference.wins_lost
        ),
        format!("changed in {}", seed_list(&difference.changed)),
    ]
}

fn chart_lines(totals: &SweepTotals, other: Option<&SweepTotals>) -> Vec<String> {
    let other_depths = other.map(|other| &other.depths);
    let other_causes = other.map(|other| &other.causes);
    let other_damage = other.map(|other| &other.damage);
    let other_fuel = other.map(|other| &other.fuel);
    [
        bar_chart("Depth reached", &totals.depths, other_depths, RowOrder::ByKey),
        bar_chart("Causes of death", &totals.causes, other_causes, RowOrder::LargestFirst),
        bar_chart("Damage to the player", &totals.damage, other_damage, RowOrder::LargestFirst),
        bar_chart("Fuel", &totals.fuel, other_fuel, RowOrder::LargestFirst),
    ]
    .concat()
}

/// How many `seeds` there are, and the first few of them.
fn seed_list(seeds: &[String]) -> String {
    if seeds.is_empty() {
        return "0 runs".into();
    }
    let listed = seeds[..seeds.len().min(MAX_SEEDS_LISTED)].join(", ");
    let ellipsis = if seeds.len() > MAX_SEEDS_LISTED { ", …" } else { "" };
    format!("{}: {listed}{ellipsis}", counted(seeds.len(), "run"))
}
