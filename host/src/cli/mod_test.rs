//! `shiver mod test`: a mod's scenarios and recordings, told as `cargo test` tells its tests.

use super::loading::Mods;
use super::trial::Trial;
use super::verify::{self, files_under};
use super::{Verdict, report};
use crate::diagnostic::{Diagnostic, Result};
use crate::disk::Disk;
use crate::journal::Recording;
use crate::lab::Scenario;
use crate::replay::verify::verify as judge;
use serde_json::json;
use std::path::Path;

/// `mods` has the mod in `folder` as its last.
pub fn run(folder: &Path, mods: &Mods, is_json: bool) -> Result<Verdict> {
    let tests = folder.join("tests");
    let (scenarios, recordings) = (files_under(&tests, "toml")?, files_under(&tests, "journal")?);
    // A recording that a scenario starts from is often of a bug, and is not to be lived up to.
    let starts: Vec<_> = scenarios
        .iter()
        .filter_map(|it| Scenario::read(it).ok()?.from()?.canonicalize().ok())
        .collect();
    let recordings =
        recordings.into_iter().filter(|it| it.canonicalize().is_ok_and(|it| !starts.contains(&it)));
    let paths: Vec<_> = scenarios.iter().cloned().chain(recordings).collect();
    let say = |line: String| if is_json { Ok(()) } else { report::print(&line) };

    say(format!("running {} test{}", paths.len(), if paths.len() == 1 { "" } else { "s" }))?;
    let (mut results, mut failures) = (Vec::new(), Vec::new());
    for path in &paths {
        let name = path.strip_prefix(&tests).unwrap_or(path).display().to_string();
        let failure = if scenarios.contains(path) {
            scenario(path, mods)
        } else {
            recording(path, &name, mods)
        };
        let failure = failure.unwrap_or_else(|error| Some(error.to_string()));
        say(format!("test {name} ... {}", if failure.is_some() { "FAILED" } else { "ok" }))?;
        failures
            .extend(failure.iter().map(|why| format!("\n---- {name} ----\n{}", why.trim_start())));
        results.push(json!({ "name": name, "passed": failure.is_none(), "failure": failure }));
    }
    let (failed, passed) = (failures.len(), paths.len() - failures.len());
    failures.into_iter().try_for_each(say)?;
    say(format!(
        "\ntest result: {}. {passed} passed; {failed} failed",
        if failed > 0 { "FAILED" } else { "ok" }
    ))?;
    if is_json {
        report::json(&json!({ "passed": passed, "failed": failed, "tests": results }))?;
    }
    Verdict::passed_if(failed == 0)
}

/// Why the scenario fails, if it does. In a test a fault is a failure, unless it is expected.
fn scenario(path: &Path, mods: &Mods) -> Result<Option<String>> {
    let scenario = Scenario::read(path)?;
    let library = mods.load_quietly(scenario.mods().collect(), true)?;
    let (scenario, settings) = (Some(&scenario), mods.settings(&library)?);
    let trial = Trial { scenario, game: None, settings, turns: None, keys: None, bot: None };
    let seeds = scenario
        .and_then(Scenario::seeds)
        .map_or(vec![None], |seeds| seeds.0.clone().map(Some).collect());
    for seed in seeds {
        let mut game = trial.open(&library, seed, None)?;
        let before = if game.world().turn == 0 { 0 } else { game.world().faults.len() };
        let mut lines: Vec<String> =
            trial.play(&mut game, &library, |_| {})?.iter().map(report::failure_text).collect();
        let fault = game
            .world()
            .faults
            .get(before)
            .filter(|_| !lines.is_empty() || !scenario.is_some_and(Scenario::counts_faults));
        lines.extend(fault.map(|fault| report::fault_text(fault, None)));
        if !lines.is_empty() {
            return Ok(Some(lines.join("\n")));
        }
    }
    Ok(None)
}

fn recording(path: &Path, name: &str, mods: &Mods) -> Result<Option<String>> {
    let findings = judge(
        &mut Recording::open(&Disk, path, None)?,
        None,
        &mods.load_quietly(Vec::new(), true)?,
        None,
    )?;
    if findings.judged.is_empty() {
        return Err(Diagnostic::error("nothing in it could be judged")
            .hint("name the mods that it needs with --mod")
            .into());
    }
    Ok((!findings.changed.is_empty()).then(|| verify::text(name, &findings)))
}
