//! Writes the results of a mod's tests in the JUnit format, which CI services read.

use crate::diagnostic::Diagnostic;
use crate::disk::write_atomically;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::time::Duration;

const REPORT_NAME: &str = "shiver mod test";
/// Every report starts with this, which is how Shiver knows one that it may replace.
const REPORT_START: &str =
    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"shiver mod test\"";

pub struct JunitCase<'a> {
    pub name: &'a str,
    pub time: Duration,
    pub failure: Option<&'a str>,
    pub note: Option<&'a str>,
}

/// Fails if something is at `path` that is neither empty nor an earlier report.
pub fn check_can_write_junit(path: &Path) -> Result<(), Diagnostic> {
    if !path.exists() {
        return Ok(());
    }
    if path.is_file() {
        let read_error = |error| Diagnostic::io("read", path, &error);
        let mut start = Vec::new();
        let file = File::open(path).map_err(read_error)?;
        file.take(REPORT_START.len() as u64).read_to_end(&mut start).map_err(read_error)?;
        if start.is_empty() || start == REPORT_START.as_bytes() {
            return Ok(());
        }
    }
    let message = format!("cannot write to {}: it is not a report of `mod test`", path.display());
    Err(Diagnostic::error(message).hint("give --junit a new name, such as report.xml"))
}

pub fn write_junit(path: &Path, mod_id: &str, cases: &[JunitCase]) -> Result<(), Diagnostic> {
    let mut suite = TestSuite::new(mod_id);
    for case in cases {
        let mut status = TestCaseStatus::success();
        if let Some(failure) = case.failure.map(str::trim) {
            status = TestCaseStatus::non_success(NonSuccessKind::Failure);
            status.set_message(failure.lines().next().unwrap_or_default()).set_description(failure);
        }
        let mut test_case = TestCase::new(case.name, status);
        test_case.set_classname(mod_id).set_time(case.time);
        if let Some(note) = case.note {
            test_case.set_system_out(note);
        }
        suite.add_test_case(test_case);
    }

    let mut report = Report::new(REPORT_NAME);
    let xml = report
        .add_test_suite(suite)
        .to_string()
        .map_err(|error| Diagnostic::error(format!("cannot write {}: {error}", path.display())))?;
    write_atomically(path, xml.as_bytes())
}
