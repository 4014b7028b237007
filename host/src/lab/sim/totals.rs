//! What many runs add up to.

use super::Run;
use crate::world::Outcome;
use serde::Serialize;
use shiver_sdk::{Id, Text};
use std::collections::BTreeMap;

/// How often something happened, with its 95% confidence interval by Wilson's method.
#[derive(Debug, Clone, Copy, Default, Serialize)]
pub struct Rate {
    pub count: u64,
    pub rate: f64,
    pub low: f64,
    pub high: f64,
}

const Z: f64 = 1.96;

impl Rate {
    pub fn of(count: u64, trials: u64) -> Self {
        let (k, n) = (count as f64, trials.max(1) as f64);
        let (middle, spread) = (k + Z * Z / 2.0, Z * (k * (n - k) / n + Z * Z / 4.0).sqrt());
        let end = |sign: f64| ((middle + sign * spread) / (n + Z * Z)).clamp(0.0, 1.0);
        Self { count, rate: k / n, low: end(-1.0), high: end(1.0) }
    }
}

impl std::fmt::Display for Rate {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [rate, low, high] = [self.rate, self.low, self.high].map(|share| share * 100.0);
        write!(f, "{} ({rate:.1}%; 95% interval {low:.1}% to {high:.1}%)", self.count)
    }
}

#[derive(Debug, Default, Serialize)]
pub struct Totals {
    pub count: u64,
    pub wins: Rate,
    pub deaths: u64,
    /// The runs that were still going when their turns ran out.
    pub unfinished: u64,
    pub turns: u64,
    /// How many runs got just so deep.
    pub depths: BTreeMap<i32, u64>,
    pub causes: BTreeMap<Text, u64>,
    pub damage: BTreeMap<Id, u64>,
    pub fuel: BTreeMap<Id, u64>,
    /// The seeds on which each fault happened, and each expectation failed.
    pub faults: BTreeMap<Text, Vec<String>>,
    pub failed: BTreeMap<Text, Vec<String>>,
}

impl Totals {
    pub fn of(runs: &[Run]) -> Self {
        let ended = |outcome| runs.iter().filter(|run| run.outcome == outcome).count() as u64;
        let count = runs.len() as u64;
        let (wins, deaths, unfinished) =
            (Rate::of(ended(Outcome::Won), count), ended(Outcome::Dead), ended(Outcome::Playing));
        let mut totals = Self { count, wins, deaths, unfinished, ..Self::default() };
        for run in runs {
            totals.turns += u64::from(run.turn);
            *totals.depths.entry(run.depth).or_default() += 1;
            if run.outcome == Outcome::Dead {
                *totals.causes.entry(run.ending.clone()).or_default() += 1;
            }
            for (sums, own) in [(&mut totals.damage, &run.damage), (&mut totals.fuel, &run.fuel)] {
                for (id, amount) in own {
                    let sum = sums.entry(id.clone()).or_default();
                    *sum = sum.saturating_add(*amount);
                }
            }
            run.faults.keys().for_each(|it| {
                totals.faults.entry(it.clone()).or_default().push(run.seed.to_string())
            });
            run.failed.iter().for_each(|it| {
                totals.failed.entry(it.clone()).or_default().push(run.seed.to_string())
            });
        }
        totals
    }
}

/// How runs differ from those of another build on the same seeds.
#[derive(Debug, Serialize)]
pub struct Difference {
    /// The seeds whose digests differ.
    pub changed: Vec<String>,
    pub wins_gained: u64,
    pub wins_lost: u64,
    /// The change in the rate of wins, and half the width of its 95% interval. The runs are paired,
    /// so only those that changed sides add to that.
    pub win_rate: f64,
    pub margin: f64,
}

impl Difference {
    pub fn between(now: &[Run], was: &[Run]) -> Self {
        let pairs = || now.iter().zip(was);
        let only =
            |a: &Run, b: &Run| u64::from(a.outcome == Outcome::Won && b.outcome != Outcome::Won);
        let wins_gained: u64 = pairs().map(|(now, was)| only(now, was)).sum();
        let wins_lost: u64 = pairs().map(|(now, was)| only(was, now)).sum();
        let (gained, lost, n) = (wins_gained as f64, wins_lost as f64, now.len().max(1) as f64);
        Self {
            changed: pairs()
                .filter(|(now, was)| now.digest != was.digest)
                .map(|(now, _)| now.seed.to_string())
                .collect(),
            wins_gained,
            wins_lost,
            win_rate: (gained - lost) / n,
            margin: Z * (gained + lost - (gained - lost).powi(2) / n).sqrt() / n,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Rate;

    #[test]
    fn intervals_are_wilsons() {
        assert_eq!(Rate::of(10, 100).to_string(), "10 (10.0%; 95% interval 5.5% to 17.4%)");
        assert_eq!(Rate::of(0, 10).to_string(), "0 (0.0%; 95% interval 0.0% to 27.8%)");
    }
}
