//! Verifies a recording, or a folder of them, and decides whether enough was judged to call it a pass.

use crate::diagnostic::{Diagnostic, Result};
use crate::disk::{Disk, files_under};
use crate::game::{Summary, summarize};
use crate::journal::Recording;
use crate::patience::{interrupt, progress};
use crate::replay::verify::{Findings, Verifier};
use crate::world::{Fault, World};
use serde::Serialize;
use shiver_sdk::Id;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// What came of verifying some recordings.
#[derive(Default)]
pub struct Verification {
    pub recordings: Vec<VerifiedRecording>,
    /// One problem for each recording that could not be verified.
    pub problems: Vec<Diagnostic>,
}

#[derive(Serialize)]
pub struct VerifiedRecording {
    pub file: String,
    #[serde(flatten)]
    pub summary: Summary,
    #[serde(flatten)]
    pub findings: Findings,
    /// If only one turn was verified, these are the faults of that turn which still happen.
    #[serde(skip)]
    pub remaining_faults: Vec<Fault>,
}

/// Verifies the recording at `path`, or each one under it if it is a folder. After an interrupt, the
/// last one in the result may have been verified only in part.
pub fn verify_recordings(path: &Path, verifier: &Verifier) -> Result<Verification> {
    let mut verification = Verification::default();
    for file in recordings_at(path)? {
        match verify_file(&file, verifier) {
            Ok(recording) => verification.recordings.push(recording),
            Err(problem) => verification.problems.push(problem),
        }
        if interrupt::has_come() {
            break;
        }
    }
    Ok(verification)
}

fn recordings_at(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let files = files_under(path, "journal")?;
    if files.is_empty() {
        return Err(Diagnostic::error(format!("{} holds no .journal file", path.display())).into());
    }
    Ok(files)
}

fn verify_file(file: &Path, verifier: &Verifier) -> Result<VerifiedRecording, Diagnostic> {
    let mut recording = Recording::open(&Disk, file, verifier.turn)?;
    progress::follow(&mut recording, "Verifying");
    let findings = verifier.verify(&mut recording)?;

    let world = &recording.world;
    let remaining_faults =
        if verifier.turn.is_some() { remaining_faults(world, &findings) } else { Vec::new() };
    Ok(VerifiedRecording {
        file: file.display().to_string(),
        summary: summarize(world),
        findings,
        remaining_faults,
    })
}

/// The faults of the latest turn of `world`, except those whose call now ends differently.
fn remaining_faults(world: &World, findings: &Findings) -> Vec<Fault> {
    let mut remaining = Vec::new();
    for fault in world.faults.iter().filter(|fault| fault.turn == world.turn) {
        let has_changed = findings
            .changed
            .iter()
            .any(|change| change.part == fault.part && change.actor == fault.actor);
        if !has_changed {
            remaining.push(fault.clone());
        }
    }
    remaining
}

impl Verification {
    pub fn has_changes(&self) -> bool {
        self.recordings.iter().any(|recording| recording.findings.has_changes())
    }

    /// Fails if every recording was read, and yet too little was judged. See [`check_judged`].
    pub fn check_judged(&self, given: &BTreeSet<Id>) -> Result<(), Diagnostic> {
        if !self.problems.is_empty() {
            return Ok(());
        }
        let findings: Vec<&Findings> =
            self.recordings.iter().map(|recording| &recording.findings).collect();
        check_judged(&findings, given)
    }
}

/// Fails if `all_findings` would look like a pass for mods that they say nothing about. `given` holds
/// the mods that the user asked to have judged.
pub fn check_judged(all_findings: &[&Findings], given: &BTreeSet<Id>) -> Result<(), Diagnostic> {
    // Comparing only decisions, the first release was content with any one of them.
    if all_findings.iter().all(|findings| findings.commands.is_none()) {
        return check_any_decision_was_judged(all_findings);
    }

    if given.is_empty() {
        check_no_mod_is_absent(all_findings)?;
    }
    if all_findings.iter().any(|findings| findings.has_changes()) && given.len() <= 1 {
        return Ok(());
    }
    for mod_id in given {
        check_mod_was_judged(all_findings, mod_id)?;
    }

    let skipped: u64 = all_findings.iter().map(|findings| findings.commands_not_judged).sum();
    if skipped > 0 {
        let message =
            format!("{skipped} commands could not be judged: they no longer fit the mods");
        return Err(Diagnostic::error(message).hint("record the run again"));
    }
    Ok(())
}

fn check_no_mod_is_absent(all_findings: &[&Findings]) -> Result<(), Diagnostic> {
    let absent: BTreeSet<&Id> =
        all_findings.iter().flat_map(|findings| &findings.mods_absent).collect();
    if absent.is_empty() {
        return Ok(());
    }
    let names: Vec<String> = absent.iter().map(|id| format!("`{id}`")).collect();
    let message = format!(
        "nothing could be judged of {}, which the recording used and which was not given",
        names.join(", ")
    );
    Err(Diagnostic::error(message).hint("name the folder of each mod to test with --mod"))
}

fn check_mod_was_judged(all_findings: &[&Findings], mod_id: &Id) -> Result<(), Diagnostic> {
    if let Some(skipped) =
        all_findings.iter().find_map(|findings| findings.not_judged.get(&**mod_id))
    {
        let count = skipped.decisions;
        let message =
            format!("{count} decisions of `{mod_id}` could not be judged, since {}", skipped.why);
        return Err(Diagnostic::error(message).hint("fix that, or record the run again"));
    }
    if all_findings.iter().all(|findings| !findings.mods_used.contains(mod_id)) {
        let message = format!(
            "nothing could be judged of `{mod_id}`: no compared turn used its code, definitions or patches"
        );
        return Err(Diagnostic::error(message).hint("verify a run in which the mod has a part"));
    }
    Ok(())
}

fn check_any_decision_was_judged(all_findings: &[&Findings]) -> Result<(), Diagnostic> {
    if all_findings.iter().any(|findings| !findings.judged.is_empty()) {
        return Ok(());
    }
    for findings in all_findings {
        if let Some((id, skipped)) = findings.not_judged.first_key_value() {
            let message = format!("nothing could be judged: `{id}` was not, since {}", skipped.why);
            return Err(Diagnostic::error(message).hint("name each mod's folder with --mod"));
        }
    }
    Err(Diagnostic::error("nothing could be judged: no hook was called"))
}
