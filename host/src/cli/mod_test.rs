//! `shiver mod test` runs a mod's tests, and reports on them in the style of `cargo test`.

use super::arguments::ModTestArgs;
use super::status::CliStatus;
use super::{describe, output, verify_text};
use crate::diagnostic::{Diagnostic, Result};
use crate::disk::Home;
use crate::lab::mod_tests::{
    JunitCase, ModTestResult, ModTestRunner, NotReached, check_can_write_junit, find_tests,
    write_junit,
};
use crate::mod_selection::mod_ids;
use crate::replay::RecordedAgain;
use serde::Serialize;
use serde_json::json;
use shiver_sdk::{Id, Text};
use std::path::PathBuf;
use std::slice;
use std::time::{Duration, Instant};

/// How one test went.
#[derive(Serialize)]
struct TestReport {
    name: String,
    passed: bool,
    failure: Option<String>,
    /// What its reader should know about a test that passed.
    note: Option<String>,
    blessed: bool,
    #[serde(skip)]
    time: Duration,
}

/// Tests the mod that `args` name. `installed` holds the installed mods that it needs.
pub fn run(args: &ModTestArgs, installed: Vec<PathBuf>, is_json: bool) -> Result<CliStatus> {
    let print_unless_json = |line: &str| if is_json { Ok(()) } else { output::print(line) };
    if let Some(path) = &args.junit {
        check_can_write_junit(path)?;
    }
    let mut runner = runner_for(args, installed)?;

    let mut tests = find_tests(&args.target.path)?;
    let test_count = tests.len();
    if let Some(filter) = &args.filter {
        tests.retain(|test| test.name.contains(filter));
        if tests.is_empty() {
            let problem = Diagnostic::error(format!("no test has `{filter}` in its name"));
            return Err(problem.hint("a test's name is its path inside tests/").into());
        }
    }
    if tests.is_empty() {
        let problem = Diagnostic::warning("the mod has no tests, so nothing was checked");
        output::eprint(problem.hint("put scenarios and recordings in its tests/ folder"));
    }
    let noun = if tests.len() == 1 { "test" } else { "tests" };
    print_unless_json(&format!("running {} {noun}", tests.len()))?;

    let mut reports = Vec::new();
    for test in &tests {
        let start = Instant::now();
        let result = runner.run(test);
        let report = TestReport::new(&test.name, &result, start.elapsed());
        print_unless_json(&report.line())?;
        reports.push(report);
    }
    if let Some(path) = &args.junit {
        let cases: Vec<JunitCase> = reports.iter().map(TestReport::junit_case).collect();
        write_junit(path, &runner.mod_id, &cases)?;
    }

    let failed = reports.iter().filter(|report| !report.passed).count();
    let passed = reports.len() - failed;
    let filtered_out = test_count - reports.len();
    // If the mods do not load, every test has said so already.
    let not_reached =
        if failed == 0 { Some(runner.not_reached()?) } else { runner.not_reached().ok() };
    if is_json {
        output::print_json(&json!({
            "passed": passed,
            "failed": failed,
            "filtered_out": filtered_out,
            "tests": reports,
            "not_reached": not_reached,
        }))?;
        return Ok(CliStatus::passed_if(failed == 0));
    }

    for report in &reports {
        if let Some(why) = &report.failure {
            output::print(&format!("\n---- {} ----\n{}", report.name, why.trim_start()))?;
        }
    }
    let mut totals = format!("{}. {passed} passed; {failed} failed", result_word(failed == 0));
    if filtered_out > 0 {
        totals += &format!("; {filtered_out} filtered out");
    }
    output::print(&format!("\ntest result: {totals}"))?;
    if let Some(not_reached) = &not_reached {
        output::print(&not_reached_text(not_reached, filtered_out))?;
    }
    Ok(CliStatus::passed_if(failed == 0))
}

fn runner_for(args: &ModTestArgs, installed: Vec<PathBuf>) -> Result<ModTestRunner> {
    let mod_id = mod_ids(slice::from_ref(&args.target.path))?.pop_first().unwrap_or_default();
    let mut under_test = mod_ids(&args.target.others)?;
    under_test.insert(mod_id.clone());
    Ok(ModTestRunner {
        mod_id,
        installed,
        mods: [&args.target.others[..], slice::from_ref(&args.target.path)].concat(),
        under_test,
        compared: args.only.compared(),
        blesses: args.bless,
        cache: Home::find_cache(),
        coverage: Default::default(),
    })
}

fn result_word(has_passed: bool) -> &'static str {
    if has_passed { "ok" } else { "FAILED" }
}

impl TestReport {
    fn new(name: &str, result: &ModTestResult, time: Duration) -> Self {
        let name = Text::clipped(name).to_string();
        let mut failure = None;
        let mut note = None;
        match result {
            ModTestResult::Passed => {}
            ModTestResult::PassedWithoutExpectations => {
                note = Some("it has no expectation that could fail, so only a fault would".into());
            }
            ModTestResult::Verified(findings) => {
                let caveats = verify_text::caveats(findings);
                note = Some(caveats.join("; ")).filter(|text| !text.is_empty());
            }
            ModTestResult::Blessed(recorded) => note = Some(blessing_note(recorded)),
            ModTestResult::ScenarioFailed { failed, first_fault } => {
                let mut lines: Vec<String> =
                    failed.iter().map(describe::failed_expectation).collect();
                lines.extend(first_fault.iter().map(|fault| describe::fault(fault, None)));
                failure = Some(lines.join("\n"));
            }
            ModTestResult::Changed(findings) => {
                let advice = "If you meant this change, `--bless` records the run again.";
                failure = Some(format!("{}\n{advice}", verify_text::report(&name, findings)));
            }
            ModTestResult::CouldNotRun(error) => failure = Some(error.to_string()),
        }
        let blessed = matches!(result, ModTestResult::Blessed(_));
        Self { name, passed: failure.is_none(), failure, note, blessed, time }
    }

    fn line(&self) -> String {
        let note = self.note.as_ref().map(|note| format!(" ({note})")).unwrap_or_default();
        format!("test {} ... {}{note}", self.name, result_word(self.passed))
    }

    fn junit_case(&self) -> JunitCase<'_> {
        let failure = self.failure.as_deref();
        JunitCase { name: &self.name, time: self.time, failure, note: self.note.as_deref() }
    }
}

fn blessing_note(&RecordedAgain { commands, commands_played }: &RecordedAgain) -> String {
    if commands_played == commands {
        return format!("recorded again, with all {commands} commands");
    }
    format!(
        "recorded again, with only {commands_played} of its {commands} commands: \
         the others were refused or came after the end"
    )
}

fn not_reached_text(not_reached: &NotReached, filtered_out: usize) -> String {
    let mut options = Vec::new();
    for missed in &not_reached.options {
        let step = if missed.step.is_empty() { String::new() } else { format!("{}/", missed.step) };
        options.push(format!("{} [{step}{}]", missed.encounter, missed.option));
    }
    let names = |ids: &[Id]| ids.iter().map(Id::to_string).collect::<Vec<_>>();
    let lists = [
        ("parts", names(&not_reached.parts)),
        ("monsters", names(&not_reached.monsters)),
        ("options", options),
    ];

    let mut lines = Vec::new();
    for (label, names) in lists {
        if !names.is_empty() {
            lines.push(format!("  {label}: {}", names.join(", ")));
        }
    }
    if lines.is_empty() {
        return "The tests reach every part, monster and encounter option of the mod.".into();
    }
    let which = if filtered_out > 0 { "None of these tests" } else { "No test" };
    format!("\n{which} reached:\n{}", lines.join("\n"))
}
