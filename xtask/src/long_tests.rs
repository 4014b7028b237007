//! Runs the tests of safety, those that take a sample, and the measure of the hunt, at their full size.

use crate::error::Result;
use crate::modules;
use crate::repository::{
    EXAMPLE_MODS, TEST_MODS, measuring_profile, native_cargo, root, run_cargo,
};
use crate::select::select_mods;

/// Runs the tests whose path under `safety::` starts with `filter`, and the others if their name does.
pub fn run(filter: &str) -> Result {
    modules::update(&select_mods(&[EXAMPLE_MODS, TEST_MODS], &[])?)?;
    let mut cargo = native_cargo();
    cargo
        .args(["test", "--profile", &measuring_profile(), "--test", "e2e"])
        .args(["--", &format!("safety::{filter}"), "--include-ignored", "--nocapture"])
        // They run one at a time, so that what each measures is its own.
        .args(["--test-threads", "1"])
        .env("SHIVER_LONG", "1");
    if "hunt".starts_with(filter) {
        cargo.arg("hunt::buggy_mods::sim_misses_what_a_hunt_finds");
    }
    if "samples".starts_with(filter) {
        cargo.arg("::sampled_");
    }
    if !root().join("../shared/data").exists() {
        println!("There is no ../shared/data, so the tests that read it are skipped.");
        cargo.args(["--skip", "outside_data"]);
    }
    run_cargo(&mut cargo)
}
