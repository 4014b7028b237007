//! Runs a mod's tests, one at a time.

use super::coverage::{Coverage, NotReached};
use super::find::{ModTest, ModTestKind};
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::disk::{Disk, write_atomically};
use crate::game::Library;
use crate::journal::Recording;
use crate::lab::expect::FailedExpectation;
use crate::lab::fuel::FuelMeter;
use crate::lab::run_plan::RunPlan;
use crate::lab::scenario::Scenario;
use crate::lab::verify::check_judged;
use crate::loader::load_library;
use crate::replay::verify::{Build, Compared, Findings, Verifier};
use crate::replay::{RecordedAgain, record_again};
use crate::world::Fault;
use shiver_sdk::Id;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

pub struct ModTestRunner {
    /// The mod whose tests these are.
    pub mod_id: Id,
    /// The folders and packs of the installed mods that it needs.
    pub installed: Vec<PathBuf>,
    /// The folders and packs of the mod itself, and of any others that the user named.
    pub mods: Vec<PathBuf>,
    /// The mods whose changes fail a recording.
    pub under_test: BTreeSet<Id>,
    pub compared: Compared,
    /// Whether a recording that has changed is recorded again, in place of failing.
    pub blesses: bool,
    /// The folder for compiled code.
    pub cache: Option<PathBuf>,
    pub coverage: Coverage,
}

pub enum ModTestResult {
    Passed,
    /// A scenario passed, but only a fault could have failed it.
    PassedWithoutExpectations,
    /// A recording is unchanged, as far as these findings go.
    Verified(Box<Findings>),
    Blessed(RecordedAgain),
    /// A scenario's expectations failed, or it had a fault that it did not expect.
    ScenarioFailed {
        failed: Vec<FailedExpectation>,
        first_fault: Option<Box<Fault>>,
    },
    /// The mods would now make something in a recording different.
    Changed(Box<Findings>),
    CouldNotRun(Error),
}

impl ModTestRunner {
    pub fn run(&mut self, test: &ModTest) -> ModTestResult {
        let result = match test.kind {
            ModTestKind::Scenario => self.test_scenario(&test.path),
            ModTestKind::Recording => self.test_recording(&test.path),
        };
        result.unwrap_or_else(ModTestResult::CouldNotRun)
    }

    /// What of the mod none of the tests so far has reached.
    pub fn not_reached(&self) -> Result<NotReached> {
        let library = self.load()?;
        Ok(self.coverage.not_reached(&library, &self.mod_id))
    }

    fn load(&self) -> Result<Library> {
        load_library(&[&self.installed[..], &self.mods].concat(), self.cache.as_deref())
    }

    fn test_scenario(&mut self, path: &Path) -> Result<ModTestResult> {
        let scenario = Scenario::read(path)?;
        // A later mod replaces an earlier one of its id.
        let all_mods = [&self.installed[..], &scenario.mods(), &self.mods].concat();
        let mut library = load_library(&all_mods, self.cache.as_deref())?;
        let meter = FuelMeter::attach(&mut library);

        let result = self.test_seeds(&scenario, &library);
        self.coverage.add_calls(&meter.take_report(0));
        result
    }

    fn test_seeds(&mut self, scenario: &Scenario, library: &Library) -> Result<ModTestResult> {
        let seeds: Box<dyn Iterator<Item = Option<u64>>> = match scenario.seeds() {
            Some(seeds) => Box::new(seeds.all().map(Some)),
            None => Box::new([None].into_iter()),
        };
        for seed in seeds {
            if let Some(failure) = self.failure_on_seed(scenario, library, seed)? {
                return Ok(failure);
            }
        }
        if scenario.can_fail() {
            return Ok(ModTestResult::Passed);
        }
        Ok(ModTestResult::PassedWithoutExpectations)
    }

    /// Plays `scenario` once. A fault is a failure, unless an expectation counts the faults.
    fn failure_on_seed(
        &mut self,
        scenario: &Scenario,
        library: &Library,
        seed: Option<u64>,
    ) -> Result<Option<ModTestResult>> {
        let plan = RunPlan { scenario: Some(scenario), ..RunPlan::default() };
        let mut game = plan.open(library, seed, None)?;
        // The faults of a recording that the scenario starts from are not this test's.
        let earlier_faults = if game.world().turn == 0 { 0 } else { game.world().faults.len() };

        self.coverage.start_run(game.world());
        let failed = plan.play(&mut game, library, |played| {
            for event in &played.events {
                self.coverage.add_event(event);
            }
        })?;

        let first_fault = game.world().faults.get(earlier_faults);
        let has_unexpected_fault = first_fault.is_some() && !scenario.counts_faults();
        if failed.is_empty() && !has_unexpected_fault {
            return Ok(None);
        }
        let first_fault = first_fault.cloned().map(Box::new);
        Ok(Some(ModTestResult::ScenarioFailed { failed, first_fault }))
    }

    fn test_recording(&mut self, path: &Path) -> Result<ModTestResult> {
        let mut recording = Recording::open(&Disk, path, None)?;
        let mut library = self.load()?;
        let meter = FuelMeter::attach(&mut library);

        let mut verifier = Verifier { compared: self.compared, ..Verifier::of(&library) };
        if self.compared == Compared::DecisionsAndOutcomes {
            verifier.build = Build { under_test: self.under_test.clone(), ..verifier.build };
        }
        let findings = verifier.verify(&mut recording)?;
        self.coverage.add_calls(&meter.take_report(0));
        self.coverage.add_recording(&mut recording)?;

        let enough = check_judged(&[&findings], &BTreeSet::from([self.mod_id.clone()]));
        let is_outdated = findings.has_changes()
            || findings.commands_not_judged > 0
            || findings.not_judged.contains_key(&*self.mod_id);
        if self.blesses && is_outdated {
            return Ok(ModTestResult::Blessed(bless(&mut recording, &findings, &library)?));
        }
        enough?;
        if findings.has_changes() {
            return Ok(ModTestResult::Changed(Box::new(findings)));
        }
        Ok(ModTestResult::Verified(Box::new(findings)))
    }
}

/// Records the run again, and only then puts it in place of the old recording.
fn bless(
    recording: &mut Recording,
    findings: &Findings,
    library: &Library,
) -> Result<RecordedAgain> {
    if let Some(absent) = findings.mods_absent.first() {
        let message = format!("it cannot be recorded again without `{absent}`, which it used");
        return Err(Diagnostic::error(message).hint("name that mod's folder with --mod").into());
    }

    let scratch = tempfile::tempdir()
        .map_err(|error| Diagnostic::io("write in", &std::env::temp_dir(), &error))?;
    let new_path = scratch.path().join("new.journal");
    let recorded = record_again(recording, library, &Disk, &new_path)?;
    let bytes =
        std::fs::read(&new_path).map_err(|error| Diagnostic::io("read", &new_path, &error))?;
    write_atomically(recording.path(), &bytes)?;
    Ok(recorded)
}
