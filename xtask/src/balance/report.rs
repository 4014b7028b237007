//! Works out and prints the figures of one bot's sweep.

use super::runs::Run;
use std::collections::BTreeMap;

const KILLERS_SHOWN: usize = 6;

pub fn print(runs: &[Run]) {
    let with_outcome =
        |outcome| runs.iter().filter(|run| run.outcome() == outcome).collect::<Vec<_>>();
    let (wins, deaths) = (with_outcome("won"), with_outcome("dead"));
    let unfinished: Vec<usize> = with_outcome("playing").iter().map(|run| run.seed).collect();
    let has_faults =
        |run: &&Run| run.summary["faults"].as_array().is_some_and(|faults| !faults.is_empty());
    let faulty: Vec<usize> = runs.iter().filter(has_faults).map(|run| run.seed).collect();
    println!("  wins: {}", share(wins.len(), runs.len()));
    println!("  seeds unfinished: {unfinished:?}; with faults: {faulty:?}");

    print_deaths(&deaths);
    let all: Vec<&Run> = runs.iter().collect();
    for (label, runs) in [("runs", &all), ("wins", &wins)] {
        if runs.len() > 1 {
            let [monsters, items] =
                ["monsters", "items"].map(|set| 100.0 * mean_overlap(runs, set));
            println!("  two {label} share: {monsters:.1}% of monsters, {items:.1}% of items");
        }
    }
    if !wins.is_empty() {
        print_wins(&wins);
    }
}

fn print_deaths(deaths: &[&Run]) {
    println!("  deaths by zone: {}", commonest(deaths, zone_of_death));
    println!("  deaths by killer: {}", commonest(deaths, Run::killer));
    let surprised = deaths.iter().filter(|run| run.number("surprised") > 0.0).count();
    println!("  deaths after a heavy unannounced blow: {}", share(surprised, deaths.len()));
}

fn print_wins(wins: &[&Run]) {
    let mean = |figure: &dyn Fn(&Run) -> f64| {
        wins.iter().map(|run| figure(run)).sum::<f64>() / wins.len() as f64
    };
    let spent = 100.0 * mean(&|run| run.number("gold_spent") / run.number("gold_found"));
    let arena = 100.0 * mean(&|run| run.number("keeper_arena_harm") / run.number("keeper_harm"));
    println!("  a winner spent {spent:.1}% of {:.0} gold", mean(&|run| run.number("gold_found")));
    println!("  a winner did {arena:.1}% of the harm to the Keeper with his beam");
    let [monsters, items, encounters] =
        ["monsters", "items", "encounters"].map(|set| mean(&|run| run.set(set).len() as f64));
    let turns = mean(&|run| run.summary["turn"].as_f64().unwrap_or(0.0));
    println!(
        "  a win has {monsters:.1} monsters, {items:.1} items, {encounters:.1} encounters and {turns:.0} turns"
    );
}

fn zone_of_death(run: &Run) -> &str {
    let level = run.summary["level"].as_str().unwrap_or_default().trim_start_matches("lamp:");
    match level.split('_').next() {
        Some("island") => "island",
        Some("cellar") => "cellars",
        Some("forge") => "forge",
        Some("lamp") => "lamp room",
        // The side branches are off the caves.
        _ => "caves",
    }
}

/// The commonest values of `label` among `runs`, each with its share of them.
fn commonest(runs: &[&Run], label: fn(&Run) -> &str) -> String {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for run in runs {
        *counts.entry(label(run)).or_default() += 1;
    }
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let shown = counts.iter().take(KILLERS_SHOWN);
    shown
        .map(|(label, count)| format!("{label} {}", share(*count, runs.len())))
        .collect::<Vec<_>>()
        .join(", ")
}

/// Over every pair of runs, the mean share of the first's `set` that the second's has too.
fn mean_overlap(runs: &[&Run], set: &str) -> f64 {
    let mut sets: Vec<_> = runs.iter().map(|run| run.set(set)).collect();
    sets.retain(|set| !set.is_empty());
    let mut total = 0.0;
    for (index, first) in sets.iter().enumerate() {
        for (other, second) in sets.iter().enumerate() {
            if other != index {
                total += first.intersection(second).count() as f64 / first.len() as f64;
            }
        }
    }
    total / (sets.len() * sets.len().saturating_sub(1)).max(1) as f64
}

fn share(count: usize, total: usize) -> String {
    format!("{count} ({:.1}%)", 100.0 * count as f64 / total.max(1) as f64)
}
