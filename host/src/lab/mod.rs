//! Plays games without a screen, to test mods and to measure them.

pub mod arena;
mod capture;
mod choices;
mod empty_room;
pub mod encounters;
mod expect;
pub mod fuel;
pub mod hunt;
pub mod mod_tests;
mod run_plan;
mod runner;
mod scenario;
mod seeds;
pub mod sim;
pub mod verify;

pub use capture::capture;
pub use choices::find_choice;
pub use empty_room::EmptyRoom;
pub use expect::FailedExpectation;
pub use run_plan::{DEFAULT_TURNS, RunPlan};
pub use runner::{PlayLength, drive};
pub use scenario::{Scenario, scenario_schema};
pub use seeds::SeedRange;

// The tests play scenarios with these.
#[cfg(feature = "unstable")]
pub use {expect::ExpectationChecker, runner::ScriptedPlayer};
