//! `shiver sim`.

use super::arguments::Sim;
use super::loading::Mods;
use super::trial::Trial;
use super::{Verdict, report};
use crate::diagnostic::Result;
use crate::disk::Home;
use crate::game::{Library, Setup};
use crate::lab::sim::{Difference, Run, Sweep, Totals, fingerprint, sweep};
use crate::lab::{Scenario, Seeds};
use indicatif::ProgressBar;
use serde::Serialize;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::PathBuf;

/// How many rows a chart has, and how many seeds a line names.
const ROWS: usize = 10;
const BAR: u128 = 24;

#[derive(Serialize)]
struct Report {
    totals: Totals,
    #[serde(flatten)]
    sweep: Sweep,
    #[serde(skip_serializing_if = "Option::is_none")]
    difference: Option<Difference>,
    #[serde(skip_serializing_if = "Option::is_none")]
    against: Option<Box<Self>>,
}

impl From<Sweep> for Report {
    fn from(sweep: Sweep) -> Self {
        Self { totals: Totals::of(&sweep.runs), sweep, difference: None, against: None }
    }
}

pub fn run(arguments: &Sim) -> Result<Verdict> {
    let mut report = Report::from(match &arguments.seeds {
        Some(seeds) => play(arguments, seeds, None)?,
        None => Sweep::merge(&arguments.merge)?,
    });
    if let (Some(seeds), Some(other)) = (&arguments.seeds, &arguments.against) {
        let was = play(arguments, seeds, Some(other))?;
        report.difference = Some(Difference::between(&report.sweep.runs, &was.runs));
        report.against = Some(Report::from(was).into());
    }
    if arguments.json { report::json(&report) } else { report::print(&text(&report)) }?;
    Verdict::passed_if(report.totals.failed.is_empty())
}

/// Plays every seed, with the mod in `other` in place of any of its id.
fn play(arguments: &Sim, seeds: &Seeds, other: Option<&PathBuf>) -> Result<Sweep> {
    let (scenario, cache) =
        (arguments.scenario.as_deref().map(Scenario::read).transpose()?, Home::find_cache());
    let first = scenario.iter().flat_map(Scenario::mods);
    let library = match other {
        None => arguments.mods.load(first)?,
        Some(other) => Mods::of(std::slice::from_ref(other))
            .load(first.chain(arguments.mods.folders.clone()))?,
    };
    let trial = Trial {
        scenario: scenario.as_ref(),
        game: arguments.game.as_deref(),
        settings: arguments.mods.settings(&library)?,
        turns: arguments.turns,
        keys: None,
        bot: arguments.bot.as_deref().or(scenario.is_none().then_some("brawler")),
    };
    // A mistake in the flags or the scenario is shown once, and not as some seed's.
    let first = trial.open(&library, Some(*seeds.0.start()), None)?;
    first.warnings().iter().for_each(report::aside);
    let script = scenario.as_ref().map(|scenario| shiver_sdk::wire::encode(&scenario.script()));
    let setup = [
        ("game", first.world().game_id.to_string()),
        (
            "scenario",
            script.map_or("none".into(), |script| format!("{:08x}", crc32fast::hash(&script))),
        ),
        ("bot", trial.bot.unwrap_or("none").into()),
        ("turns", trial.turns.map_or("default".into(), |turns| turns.to_string())),
        ("mods", fingerprint(&library).to_string()),
        ("settings", serde_json::json!(first.world().defs.chosen).to_string()),
    ];
    let progress = ProgressBar::new(seeds.count());
    let one = |library: &Library, seed| {
        let (mut game, mut run) = (trial.open(library, Some(seed), None)?, Run::default());
        let failed = trial.play(&mut game, library, |played| run.note(played))?;
        run.failed = failed.into_iter().map(|failed| failed.place.into()).collect();
        progress.inc(1);
        Ok(run.finish(game.world()))
    };
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    // The threads have sandboxes of their own, and may need this one's addresses.
    let content = library.content.clone();
    drop((first, library));
    let runs =
        sweep(&content, cache.as_deref(), seeds, arguments.jobs.map_or(cores, usize::from), &one);
    progress.finish_and_clear();
    Ok(Sweep { setup: setup.map(|(key, value)| (key.into(), value.into())).into(), runs: runs? })
}

/// A bar for each of the largest of `now`, and if there is an earlier count, that beside it.
fn chart<K: Ord + Display>(
    title: &str,
    now: &BTreeMap<K, u64>,
    was: Option<&BTreeMap<K, u64>>,
    by_size: bool,
) -> Vec<String> {
    let count = |counts: &BTreeMap<K, u64>, key: &K| counts.get(key).copied().unwrap_or(0);
    let mut keys: Vec<&K> = now.keys().chain(was.into_iter().flat_map(BTreeMap::keys)).collect();
    keys.sort_by_key(|&key| (std::cmp::Reverse(if by_size { count(now, key) } else { 0 }), key));
    keys.dedup();
    keys.truncate(if by_size { ROWS } else { 100 });
    let most = now.values().copied().max().unwrap_or(0).max(1);
    let (digits, width) =
        (most.to_string().len(), keys.iter().map(|key| key.to_string().chars().count()).max());
    let rows = keys.iter().map(|key| {
        let (value, width) = (count(now, key), width.unwrap_or(0));
        let bar = "█".repeat((u128::from(value) * BAR).div_ceil(most.into()) as usize);
        let was = was.map(|was| format!("  (was {})", count(was, key))).unwrap_or_default();
        format!("  {:<width$}  {value:>digits$} {bar}{was}", key.to_string().replace('\n', " "))
    });
    width.map(|_| format!("\n{title}")).into_iter().chain(rows).collect()
}

fn some_seeds(seeds: &[String]) -> String {
    let more = if seeds.len() > ROWS { ", …" } else { "" };
    format!("{} runs: {}{more}", seeds.len(), seeds[..seeds.len().min(ROWS)].join(", "))
}

fn text(report: &Report) -> String {
    let (now, was) = (&report.totals, report.against.as_ref().map(|against| &against.totals));
    let game = report.sweep.setup.get(&"game".into()).cloned().unwrap_or_default();
    let mut lines = vec![
        format!("{} runs of {game}, {} turns on average", now.count, now.turns / now.count.max(1)),
        format!("won {}, dead {}, unfinished {}", now.wins, now.deaths, now.unfinished),
    ];
    if let (Some(difference), Some(was)) = (&report.difference, was) {
        let (change, margin) = (difference.win_rate * 100.0, difference.margin * 100.0);
        lines.push(format!("the other build won {}", was.wins));
        lines.push(format!(
            "difference: {change:+.1} ± {margin:.1} points, from {} wins gained and {} lost",
            difference.wins_gained, difference.wins_lost
        ));
        lines.push(
            format!("changed in {}", some_seeds(&difference.changed)).trim_end_matches(": ").into(),
        );
    }
    lines.extend(chart("Depth reached", &now.depths, was.map(|it| &it.depths), false));
    lines.extend(chart("Causes of death", &now.causes, was.map(|it| &it.causes), true));
    lines.extend(chart("Damage to the player", &now.damage, was.map(|it| &it.damage), true));
    lines.extend(chart("Fuel", &now.fuel, was.map(|it| &it.fuel), true));
    lines.push(if now.faults.is_empty() { "\nNo faults" } else { "\nFaults" }.into());
    lines.extend(
        now.faults.iter().map(|(fault, seeds)| format!("  {fault} in {}", some_seeds(seeds))),
    );
    lines.extend(
        now.failed.iter().map(|(place, seeds)| format!("failed: {place} in {}", some_seeds(seeds))),
    );
    lines.join("\n")
}
