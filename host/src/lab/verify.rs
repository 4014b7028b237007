//! Verifies a recording, or a folder of them, against the mods as they are now.

use crate::diagnostic::{Diagnostic, Result};
use crate::disk::{Disk, files_under};
use crate::game::{Library, Summary, summarize};
use crate::journal::Recording;
use crate::replay::verify::{Findings, verify};
use crate::world::{Fault, World};
use serde::Serialize;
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

/// Verifies the recording at `path`, or each one under it if it is a folder. With `turn`, only that
/// turn is verified. With `against`, `library` is compared with that and not with the recording.
pub fn verify_recordings(
    path: &Path,
    turn: Option<u32>,
    library: &Library,
    against: Option<&Library>,
) -> Result<Verification> {
    let mut verification = Verification::default();
    for file in recordings_at(path)? {
        match verify_file(&file, turn, library, against) {
            Ok(recording) => verification.recordings.push(recording),
            Err(problem) => verification.problems.push(problem),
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

fn verify_file(
    file: &Path,
    turn: Option<u32>,
    library: &Library,
    against: Option<&Library>,
) -> Result<VerifiedRecording, Diagnostic> {
    let mut recording = Recording::open(&Disk, file, turn)?;
    let findings = verify(&mut recording, turn, library, against)?;

    let world = &recording.world;
    let remaining_faults =
        if turn.is_some() { remaining_faults(world, &findings) } else { Vec::new() };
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
        self.recordings.iter().any(|recording| !recording.findings.changed.is_empty())
    }

    /// Fails if every recording was read and yet no decision was judged, which would otherwise look
    /// like a pass.
    pub fn check_something_was_judged(&self) -> Result<(), Diagnostic> {
        let has_judged =
            self.recordings.iter().any(|recording| !recording.findings.judged.is_empty());
        if has_judged || !self.problems.is_empty() {
            return Ok(());
        }

        for recording in &self.recordings {
            if let Some((id, skipped)) = recording.findings.not_judged.first_key_value() {
                let message =
                    format!("nothing could be judged: `{id}` was not, since {}", skipped.why);
                return Err(Diagnostic::error(message).hint("name each mod's folder with --mod"));
            }
        }
        Err(Diagnostic::error("nothing could be judged: no hook was called"))
    }
}
