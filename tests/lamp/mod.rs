//! The Drowned Lamp.

mod builds;
mod falls;
mod first_release;
mod legacy;
mod levels;
mod monsters;
mod places;
mod puzzles;
mod runs;
mod things;
mod trade;

use crate::rig::{Run, Stage};

/// Checks a scenario under lamp's rules.
#[track_caller]
fn check(scenario: &str) -> Run {
    Stage::default().check(&format!("game = 'lamp'\n{scenario}"))
}
