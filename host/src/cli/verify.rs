//! `shiver replay --verify` lists what the mods would now make different in a recorded run.

use super::arguments::ReplayArgs;
use super::status::CliStatus;
use super::{describe, output, replay_page, verify_text};
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::disk::Disk;
use crate::game::Library;
use crate::journal::Recording;
use crate::lab::verify::{VerifiedRecording, verify_recordings};
use crate::mod_selection::mod_ids;
use crate::patience::interrupt;
use crate::replay::verify::{Build, Compared, Findings, Verifier};
use crate::web::VerifyResults;
use serde_json::{Value, json};
use shiver_sdk::Id;
use std::collections::BTreeSet;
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

    let given = mod_ids(&mods.paths)?;
    let verifier = Verifier {
        build: build_of(args, &library)?,
        against: against.as_ref().map(|library| build_of(args, library)).transpose()?,
        turn: args.turn,
        compared: args.only.compared(),
    };
    interrupt::catch();
    let verification = verify_recordings(&args.file, &verifier)?;
    if interrupt::has_come() {
        return report_interrupted(args, &verification.recordings);
    }
    for recording in &verification.recordings {
        for fault in &recording.remaining_faults {
            output::eprint(describe::fault(fault, None));
        }
    }
    // Changes are worth showing even if something else was not judged. A clean report is not.
    let enough = verification.check_judged(&given);
    if !verification.has_changes() {
        enough.clone()?;
    }

    if let Some(out) = &args.html
        && let [recording] = &verification.recordings[..]
    {
        write_page(args, out, &recording.findings)?;
    }
    print_findings(args, &verification.recordings)?;

    let status = CliStatus::passed_if(!verification.has_changes());
    Error::check(verification.problems)?;
    enough?;
    Ok(if interrupt::has_come() { CliStatus::Interrupted } else { status })
}

fn report_interrupted(args: &ReplayArgs, recordings: &[VerifiedRecording]) -> Result<CliStatus> {
    print_findings(args, recordings)?;
    output::eprint(match recordings.last() {
        Some(VerifiedRecording { file, summary, .. }) => {
            format!("Interrupted. Nothing after turn {} of {file} was verified.", summary.turn)
        }
        None => "Interrupted. Nothing was verified.".into(),
    });
    Ok(CliStatus::Interrupted)
}

/// Under test are the mods that the flags name or, if they name none, the bundled ones.
fn build_of<'a>(args: &ReplayArgs, library: &'a Library) -> Result<Build<'a>> {
    let mods = args.mods.selection();
    let mut named: BTreeSet<Id> = mod_ids(&mods.paths)?;
    named.extend(mod_ids(args.against.as_slice())?);

    let mut build = Build { settings: mods.settings(library)?, ..Build::whole(library) };
    if !named.is_empty() && args.only.compared() == Compared::DecisionsAndOutcomes {
        build.under_test = named;
    }
    Ok(build)
}

fn write_page(args: &ReplayArgs, out: &Path, findings: &Findings) -> Result<()> {
    let results = VerifyResults {
        changes: &findings.changed,
        outcomes: &findings.outcomes,
        verdict: verify_text::totals(findings),
    };
    let mut recording = Recording::open(&Disk, &args.file, args.turn)?;
    replay_page::write_page(args, out, &mut recording, Some(results))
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
        sections.push(verify_text::report(&recording.file, &recording.findings));
    }
    output::print(&sections.join("\n\n"))
}

/// Every recording's report, and all their changes together, each marked with its file.
fn folder_json(recordings: &[VerifiedRecording]) -> Value {
    let mut changed = Vec::new();
    let mut outcomes = Vec::new();
    for VerifiedRecording { file, findings, .. } in recordings {
        let with_file = |mut change: Value| {
            change["file"] = json!(file);
            change
        };
        changed.extend(findings.changed.iter().map(|change| with_file(json!(change))));
        outcomes.extend(findings.outcomes.iter().map(|change| with_file(json!(change))));
    }
    json!({ "changed": changed, "outcomes": outcomes, "recordings": recordings })
}
