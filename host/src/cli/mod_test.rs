//! `shiver mod test` runs a mod's tests, and reports on them in the style of `cargo test`.

use super::status::CliStatus;
use super::{describe, output};
use crate::diagnostic::Result;
use crate::disk::Home;
use crate::lab::mod_tests::{ModTestResult, find_tests};
use serde_json::json;
use std::path::{Path, PathBuf};

/// Tests the mod in `folder`, which is the last of `mods`.
pub fn run(folder: &Path, mods: &[PathBuf], is_json: bool) -> Result<CliStatus> {
    let print_unless_json = |line: &str| if is_json { Ok(()) } else { output::print(line) };
    let cache = Home::find_cache();
    let tests = find_tests(folder)?;
    let noun = if tests.len() == 1 { "test" } else { "tests" };
    print_unless_json(&format!("running {} {noun}", tests.len()))?;

    let mut json_results = Vec::new();
    let mut failure_sections = Vec::new();
    for test in &tests {
        let name = &test.name;
        let failure = failure_text(name, &test.run(mods, cache.as_deref()));
        let has_passed = failure.is_none();
        print_unless_json(&format!("test {name} ... {}", result_word(has_passed)))?;

        if let Some(why) = &failure {
            failure_sections.push(format!("\n---- {name} ----\n{}", why.trim_start()));
        }
        json_results.push(json!({ "name": name, "passed": has_passed, "failure": failure }));
    }

    let failed = failure_sections.len();
    let passed = tests.len() - failed;
    if is_json {
        output::print_json(&json!({ "passed": passed, "failed": failed, "tests": json_results }))?;
    } else {
        for section in &failure_sections {
            output::print(section)?;
        }
        let result = result_word(failed == 0);
        output::print(&format!("\ntest result: {result}. {passed} passed; {failed} failed"))?;
    }
    Ok(CliStatus::passed_if(failed == 0))
}

fn result_word(has_passed: bool) -> &'static str {
    if has_passed { "ok" } else { "FAILED" }
}

/// Why the test called `name` failed, if it did.
fn failure_text(name: &str, result: &ModTestResult) -> Option<String> {
    match result {
        ModTestResult::Passed => None,
        ModTestResult::ScenarioFailed { failed, first_fault } => {
            let mut lines: Vec<String> = failed.iter().map(describe::failed_expectation).collect();
            if let Some(fault) = first_fault {
                lines.push(describe::fault(fault, None));
            }
            Some(lines.join("\n"))
        }
        ModTestResult::DecisionsChanged(findings) => Some(describe::findings(name, findings)),
        ModTestResult::CouldNotRun(error) => Some(error.to_string()),
    }
}
