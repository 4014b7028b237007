//! What the benchmarks share: timing, statistics, a table's heading and a player who cannot die.

use std::time::{Duration, Instant};

pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// A mod's data that makes the players of `lamp` and `classic` outlast any benchmark.
pub const IMMORTAL_PLAYERS: &str =
    "patch.monster.'classic:defender' = { hp = 1000000, max_hp = 1000000 }
    patch.monster.'lamp:lamplighter' = { hp = 1000000, max_hp = 1000000 }";

pub struct Timed<T> {
    pub value: T,
    pub milliseconds: f64,
}

/// Runs `work`. What it returns is dropped by the caller, and so outside the time.
pub fn timed<T>(work: impl FnOnce() -> T) -> Timed<T> {
    let start = Instant::now();
    let value = work();
    Timed { value, milliseconds: milliseconds(start.elapsed()) }
}

pub fn milliseconds(duration: Duration) -> f64 {
    duration.as_secs_f64() * 1e3
}

/// The sample that `percent` of `samples` do not exceed.
pub fn percentile(percent: usize, samples: &[f64]) -> f64 {
    let mut sorted = samples.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[(sorted.len() * percent).div_ceil(100) - 1]
}

pub fn median(samples: &[f64]) -> f64 {
    percentile(50, samples)
}

/// The median of each measurement over `rounds`. They take turns, so that noise falls on all alike.
pub fn medians<const N: usize>(rounds: usize, measurements: [&dyn Fn() -> f64; N]) -> [f64; N] {
    let mut samples = [const { Vec::new() }; N];
    for _ in 0..rounds {
        for (index, measure) in measurements.iter().enumerate() {
            samples[index].push(measure());
        }
    }
    samples.map(|samples| median(&samples))
}

/// Starts a table in Markdown.
pub fn print_heading(columns: &[&str]) {
    println!("\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}
