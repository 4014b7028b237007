//! Adds up the runs of a sweep, and compares two sweeps.

use super::rate::{Rate, Z_95};
use super::seed_result::SeedResult;
use crate::lab::fuel::FuelReport;
use crate::world::Outcome;
use serde::Serialize;
use shiver_sdk::{Id, Text};
use std::collections::BTreeMap;

#[derive(Debug, Default, Serialize)]
pub struct SweepTotals {
    pub count: u64,
    pub wins: Rate,
    pub deaths: u64,
    /// How many runs were still going when their turns ran out.
    pub unfinished: u64,
    pub turns: u64,
    /// For each depth, how many runs got that deep and no deeper.
    pub depths: BTreeMap<i32, u64>,
    /// For each cause of death, how many runs it ended.
    pub causes: BTreeMap<Text, u64>,
    pub damage: BTreeMap<Id, u64>,
    pub fuel: BTreeMap<Id, u64>,
    #[serde(skip_serializing_if = "FuelReport::is_empty")]
    pub fuel_by_part: FuelReport,
    /// The seeds on which each fault happened.
    pub faults: BTreeMap<Text, Vec<String>>,
    /// The seeds on which each expectation failed.
    pub failed: BTreeMap<Text, Vec<String>>,
}

impl SweepTotals {
    pub fn of(runs: &[SeedResult]) -> Self {
        let count_of = |outcome| runs.iter().filter(|run| run.outcome == outcome).count() as u64;
        let count = runs.len() as u64;
        let mut totals = Self {
            count,
            wins: Rate::of(count_of(Outcome::Won), count),
            deaths: count_of(Outcome::Dead),
            unfinished: count_of(Outcome::Playing),
            ..Self::default()
        };
        for run in runs {
            totals.add_details(run);
        }
        totals
    }

    fn add_details(&mut self, run: &SeedResult) {
        self.turns += u64::from(run.turn);
        *self.depths.entry(run.depth).or_default() += 1;
        if run.outcome == Outcome::Dead {
            *self.causes.entry(run.ending.clone()).or_default() += 1;
        }

        add_amounts(&mut self.damage, &run.damage);
        add_amounts(&mut self.fuel, &run.fuel);
        self.fuel_by_part.merge(&run.fuel_by_part);

        for fault in run.faults.keys() {
            self.faults.entry(fault.clone()).or_default().push(run.seed.to_string());
        }
        for location in &run.failed {
            self.failed.entry(location.clone()).or_default().push(run.seed.to_string());
        }
    }
}

fn add_amounts(sums: &mut BTreeMap<Id, u64>, amounts: &BTreeMap<Id, u64>) {
    for (id, amount) in amounts {
        let sum = sums.entry(id.clone()).or_default();
        *sum = sum.saturating_add(*amount);
    }
}

/// How runs differ from those of another build on the same seeds.
#[derive(Debug, Serialize)]
pub struct SweepDifference {
    /// The seeds whose digests differ.
    pub changed: Vec<String>,
    pub wins_gained: u64,
    pub wins_lost: u64,
    /// The change in the rate of wins.
    pub win_rate: f64,
    /// Half the width of the 95% interval around that change. The runs are paired by seed, so only
    /// the seeds that one build won and the other did not add to it.
    pub margin: f64,
}

impl SweepDifference {
    pub fn between(runs: &[SeedResult], other_runs: &[SeedResult]) -> Self {
        let mut changed = Vec::new();
        let mut wins_gained = 0;
        let mut wins_lost = 0;
        for (run, other) in runs.iter().zip(other_runs) {
            if run.digest != other.digest {
                changed.push(run.seed.to_string());
            }
            let has_won = run.outcome == Outcome::Won;
            let has_other_won = other.outcome == Outcome::Won;
            if has_won && !has_other_won {
                wins_gained += 1;
            } else if has_other_won && !has_won {
                wins_lost += 1;
            }
        }

        let gained = wins_gained as f64;
        let lost = wins_lost as f64;
        let pairs = runs.len().max(1) as f64;
        Self {
            changed,
            wins_gained,
            wins_lost,
            win_rate: (gained - lost) / pairs,
            margin: Z_95 * (gained + lost - (gained - lost).powi(2) / pairs).sqrt() / pairs,
        }
    }
}
