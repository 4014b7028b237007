//! Finds and runs a mod's tests, which are the scenarios and recordings under its `tests/`.

use super::expect::FailedExpectation;
use super::run_plan::RunPlan;
use super::scenario::Scenario;
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::disk::{Disk, files_under};
use crate::game::Library;
use crate::journal::Recording;
use crate::loader::load_library;
use crate::replay::verify::{Findings, verify};
use crate::world::Fault;
use std::path::{Path, PathBuf};

pub struct ModTest {
    /// The test's path inside the `tests` folder.
    pub name: String,
    path: PathBuf,
    kind: ModTestKind,
}

enum ModTestKind {
    Scenario,
    Recording,
}

pub enum ModTestResult {
    Passed,
    /// A scenario's expectations failed, or it had a fault that it did not expect.
    ScenarioFailed {
        failed: Vec<FailedExpectation>,
        first_fault: Option<Box<Fault>>,
    },
    /// The mods no longer make some of a recording's decisions.
    DecisionsChanged(Findings),
    CouldNotRun(Error),
}

/// The tests of the mod in `mod_folder`: first its scenarios, and then its recordings.
pub fn find_tests(mod_folder: &Path) -> Result<Vec<ModTest>> {
    let tests_folder = mod_folder.join("tests");
    let scenarios = files_under(&tests_folder, "toml")?;
    let recordings = files_under(&tests_folder, "journal")?;
    // A recording that a scenario starts from often shows a bug, so the mod need not match it.
    let starting_points: Vec<PathBuf> =
        scenarios.iter().filter_map(|path| starting_recording(path)).collect();

    let mut tests = Vec::new();
    for path in scenarios {
        tests.push(ModTest::new(&tests_folder, path, ModTestKind::Scenario));
    }
    for path in recordings {
        if path.canonicalize().is_ok_and(|full_path| !starting_points.contains(&full_path)) {
            tests.push(ModTest::new(&tests_folder, path, ModTestKind::Recording));
        }
    }
    Ok(tests)
}

/// The full path of the recording that the scenario at `path` starts from, if it has one.
fn starting_recording(path: &Path) -> Option<PathBuf> {
    let scenario = Scenario::read(path).ok()?;
    scenario.recording_path()?.canonicalize().ok()
}

impl ModTest {
    fn new(tests_folder: &Path, path: PathBuf, kind: ModTestKind) -> Self {
        let name = path.strip_prefix(tests_folder).unwrap_or(&path).display().to_string();
        Self { name, path, kind }
    }

    /// Runs the test with `mods` loaded. `cache` is the folder for compiled code.
    pub fn run(&self, mods: &[PathBuf], cache: Option<&Path>) -> ModTestResult {
        let result = match self.kind {
            ModTestKind::Scenario => test_scenario(&self.path, mods, cache),
            ModTestKind::Recording => test_recording(&self.path, mods, cache),
        };
        result.unwrap_or_else(ModTestResult::CouldNotRun)
    }
}

fn test_scenario(path: &Path, mods: &[PathBuf], cache: Option<&Path>) -> Result<ModTestResult> {
    let scenario = Scenario::read(path)?;
    let mut all_mods = scenario.mods();
    all_mods.extend_from_slice(mods);
    let library = load_library(&all_mods, cache)?;

    let Some(seeds) = scenario.seeds() else { return test_seed(&scenario, &library, None) };
    for seed in seeds.all() {
        let result = test_seed(&scenario, &library, Some(seed))?;
        if !matches!(result, ModTestResult::Passed) {
            return Ok(result);
        }
    }
    Ok(ModTestResult::Passed)
}

/// Plays `scenario` once. In a test a fault is a failure, unless an expectation counts the faults.
fn test_seed(scenario: &Scenario, library: &Library, seed: Option<u64>) -> Result<ModTestResult> {
    let plan = RunPlan { scenario: Some(scenario), ..RunPlan::default() };
    let mut game = plan.open(library, seed, None)?;
    // The faults of a recording that the scenario starts from are not this test's.
    let earlier_faults = if game.world().turn == 0 { 0 } else { game.world().faults.len() };

    let failed = plan.play(&mut game, library, |_| {})?;
    let first_fault = game.world().faults.get(earlier_faults);
    let has_unexpected_fault = first_fault.is_some() && !scenario.counts_faults();
    if failed.is_empty() && !has_unexpected_fault {
        return Ok(ModTestResult::Passed);
    }
    Ok(ModTestResult::ScenarioFailed { failed, first_fault: first_fault.cloned().map(Box::new) })
}

fn test_recording(path: &Path, mods: &[PathBuf], cache: Option<&Path>) -> Result<ModTestResult> {
    let mut recording = Recording::open(&Disk, path, None)?;
    let library = load_library(mods, cache)?;
    let findings = verify(&mut recording, None, &library, None)?;

    if findings.judged.is_empty() {
        let problem = Diagnostic::error("nothing in it could be judged");
        return Err(problem.hint("name the mods that it needs with --mod").into());
    }
    if findings.changed.is_empty() {
        return Ok(ModTestResult::Passed);
    }
    Ok(ModTestResult::DecisionsChanged(findings))
}
