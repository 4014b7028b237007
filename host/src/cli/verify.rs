//! `shiver replay --verify` lists the recorded decisions that the mods now make differently.

use super::arguments::ReplayArgs;
use super::status::CliStatus;
use super::{describe, export, output};
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::disk::Disk;
use crate::journal::Recording;
use crate::lab::verify::{VerifiedRecording, verify_recordings};
use crate::replay::verify::Findings;
use crate::web::VerifyResults;
use serde_json::{Value, json};
use std::path::Path;

pub fn run(args: &ReplayArgs) -> Result<CliStatus> {
    let mods = args.mods.selection();
    let library = mods.load(&[], output::eprint)?;
    let against = match &args.against {
        Some(other_build) => Some(mods.load_with_other_build(&[], other_build, output::eprint)?),
        None => None,
    };
    if args.html.is_some() && args.file.is_dir() {
        let folder = args.file.display();
        let message = format!("--html takes one recording, and {folder} is a folder");
        return Err(Diagnostic::error(message).into());
    }

    let verification = verify_recordings(&args.file, args.turn, &library, against.as_ref())?;
    for recording in &verification.recordings {
        for fault in &recording.remaining_faults {
            output::eprint(describe::fault(fault, None));
        }
    }
    verification.check_something_was_judged()?;

    if let Some(out) = &args.html
        && let [recording] = &verification.recordings[..]
    {
        write_page(args, out, &recording.findings)?;
    }
    print_findings(args, &verification.recordings)?;

    let status = CliStatus::passed_if(!verification.has_changes());
    Error::check(verification.problems)?;
    Ok(status)
}

fn write_page(args: &ReplayArgs, out: &Path, findings: &Findings) -> Result<()> {
    let results = VerifyResults {
        changes: &findings.changed,
        outcomes: &findings.outcomes,
        verdict: describe::findings_totals(findings),
    };
    let mut recording = Recording::open(&Disk, &args.file, args.turn)?;
    export::write_page(args, out, &mut recording, Some(results))
}

fn print_findings(args: &ReplayArgs, recordings: &[VerifiedRecording]) -> Result<(), Diagnostic> {
    let Some(first) = recordings.first() else { return Ok(()) };
    if args.json && args.file.is_dir() {
        return output::print_json(&folder_json(recordings));
    }
    if args.json {
        return output::print_json(first);
    }

    let mut sections = Vec::new();
    for recording in recordings {
        sections.push(describe::findings(&recording.file, &recording.findings));
    }
    output::print(&sections.join("\n\n"))
}

/// Every recording's report, and one list of all their changes, each marked with its file.
fn folder_json(recordings: &[VerifiedRecording]) -> Value {
    let mut changes = Vec::new();
    for recording in recordings {
        for change in &recording.findings.changed {
            let mut change = json!(change);
            change["file"] = json!(recording.file);
            changes.push(change);
        }
    }
    json!({ "changed": changes, "recordings": recordings })
}
