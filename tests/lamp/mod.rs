//! The Drowned Lamp.

mod falls;
mod levels;
mod monsters;
mod runs;
mod things;

use crate::rig::{Run, Stage};

/// Checks a scenario under lamp's rules.
#[track_caller]
fn check(scenario: &str) -> Run {
    Stage::default().check(&format!("game = 'lamp'\n{scenario}"))
}
