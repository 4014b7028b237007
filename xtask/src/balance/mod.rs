//! Measures the balance of The Drowned Lamp.
//!
//! Each seed is played by `shiver run`, with the mod in `benches/ledger` watching.

mod report;
mod runs;

use crate::error::{Result, TaskError};

/// Has `program` play the first `seeds` seeds with each of `bots`, and prints a report for each.
pub fn run(program: &str, seeds: &str, bots: &[&str]) -> Result {
    let Ok(seeds) = seeds.parse() else {
        return Err(TaskError::Sweep { problem: format!("`{seeds}` is not a number of seeds") });
    };
    for bot in bots {
        println!("{bot}");
        report::print(&runs::play_all(program, bot, seeds)?);
    }
    Ok(())
}
