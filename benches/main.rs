//! Every benchmark, each beside its baseline. Run `cargo xtask bench [NAME…]`.

mod decision;
mod launch;
mod play;
mod recording;
mod reload;
mod runs;

#[path = "../tests/rig/mod.rs"]
#[allow(dead_code, unused_imports, reason = "the tests use the rest")]
mod rig;
#[path = "../tests/terminal/tty.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod tty;

use std::time::Instant;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Makes the players of `lamp` and `classic` outlast any benchmark.
const IMMORTAL: &str = "patch.monster.'classic:defender' = { hp = 1000000, max_hp = 1000000 }
    patch.monster.'lamp:lamplighter' = { hp = 1000000, max_hp = 1000000 }";

/// What `work` returns, and its milliseconds.
fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (work(), start.elapsed().as_secs_f64() * 1e3)
}

/// The figure that `percent` of `figures` do not exceed.
fn percentile(percent: usize, figures: impl IntoIterator<Item = f64>) -> f64 {
    let mut figures = Vec::from_iter(figures);
    figures.sort_by(f64::total_cmp);
    figures[(figures.len() * percent).div_ceil(100) - 1]
}

fn median(figures: impl IntoIterator<Item = f64>) -> f64 {
    percentile(50, figures)
}

/// Each way's median over `rounds`. The ways take turns, so that noise falls on all alike.
fn medians<const N: usize>(rounds: usize, ways: [&dyn Fn() -> f64; N]) -> [f64; N] {
    let rounds: Vec<_> = (0..rounds).map(|_| ways.map(|way| way())).collect();
    std::array::from_fn(|way| median(rounds.iter().map(|round| round[way])))
}

fn heading(columns: &[&str]) {
    println!("\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}

fn main() -> Result {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|it| it != "--bench").collect();
    let all: [(_, fn() -> Result); _] = [
        // First, since a program is slower to start from a process that holds a sandbox.
        ("launch", launch::run),
        ("decision", decision::run),
        ("runs", runs::run),
        ("scaling", runs::scaling),
        ("play", play::run),
        ("recording", recording::run),
        ("reload", reload::run),
    ];
    if let Some(name) = wanted.iter().find(|name| all.iter().all(|it| it.0 != *name)) {
        return Err(format!("`{name}` is not one of {:?}", all.map(|it| it.0)).into());
    }
    let is_wanted = |name: &str| wanted.is_empty() || wanted.iter().any(|it| it == name);
    all.into_iter().filter(|it| is_wanted(it.0)).try_for_each(|(_, run)| run())
}
