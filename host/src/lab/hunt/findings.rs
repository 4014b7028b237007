//! Keeps each bug once, and writes its best reproduction into a folder of its own.
//!
//! Each is written as soon as it is known, so a hunt that is interrupted loses nothing. No file is
//! ever replaced unless this same hunt wrote it.

use super::reproduction::{MapSize, Reproduction, SCENARIO_FILE};
use super::symptom::{Bug, Symptom};
use super::watcher::MEASURING_PERIOD;
use crate::diagnostic::Diagnostic;
use crate::disk::write_atomically;
use crate::lab::scenario::Scenario;
use serde::Serialize;
use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

/// A hunt stops once it has found this many bugs.
const MAX_FINDINGS: usize = 100;
/// A bug is shrunk again each time that it is seen, up to this often, until it is small.
const MAX_ATTEMPTS: u32 = 4;
/// A case is small if the bug starts to show by this turn, with at most this many actors.
const SMALL_TURNS: u32 = 8;
const SMALL_ACTORS: usize = 4;
const MAX_NAME_LENGTH: usize = 100;

/// A bug, as it is reported.
#[derive(Debug, Clone, Serialize)]
pub struct Finding {
    #[serde(rename = "mod")]
    pub mod_id: String,
    /// The bare name of the part that is to blame, or of the state that grows.
    pub part: String,
    pub cause: &'static str,
    /// What went wrong, in words that can follow the name of the part.
    #[serde(skip)]
    pub summary: String,
    pub detail: String,
    /// The seed of the hunt on which it was seen.
    pub seed: String,
    #[serde(serialize_with = "as_text")]
    pub scenario: PathBuf,
    /// This is `None` for a scenario that starts from a recording.
    pub size: Option<MapSize>,
}

/// A path need not be valid Unicode, and JSON must be.
fn as_text<S: serde::Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&path.display())
}

pub struct Findings<'a> {
    out: &'a Path,
    scenario: Option<&'a Scenario>,
    bugs: BTreeMap<Bug, Known>,
}

#[derive(Default)]
struct Known {
    attempts: u32,
    is_being_shrunk: bool,
    is_small: bool,
    best: Option<Written>,
}

struct Written {
    finding: Finding,
    cost: (usize, usize),
    /// The files that this hunt made for it, with what it put in them. There are none if an earlier
    /// hunt had written the very same.
    own_files: Vec<(PathBuf, Vec<u8>)>,
}

impl<'a> Findings<'a> {
    /// Fails if nothing can be written in `out`, so that this is known before the hunt and not after.
    pub fn new(out: &'a Path, scenario: Option<&'a Scenario>) -> Result<Self, Diagnostic> {
        let tried = std::fs::create_dir_all(out).and_then(|()| tempfile::tempfile_in(out));
        tried.map_err(|error| cannot_write(out, &error))?;
        Ok(Self { out, scenario, bugs: BTreeMap::new() })
    }

    pub fn count(&self) -> usize {
        self.bugs.len()
    }

    pub fn is_full(&self) -> bool {
        self.count() >= MAX_FINDINGS
    }

    /// Whether the caller is to shrink this sighting of `bug`. If so, it must then call
    /// [`Self::release`].
    pub fn claim(&mut self, bug: &Bug) -> bool {
        let known = self.bugs.entry(bug.clone()).or_default();
        if known.is_being_shrunk || known.is_small || known.attempts == MAX_ATTEMPTS {
            return false;
        }
        known.attempts += 1;
        known.is_being_shrunk = true;
        true
    }

    pub fn release(&mut self, bug: &Bug) {
        self.bugs.entry(bug.clone()).or_default().is_being_shrunk = false;
    }

    /// Writes `reproduction`, unless its bug already has a better one.
    pub fn offer(&mut self, reproduction: &Reproduction, seed: u64) -> Result<(), Diagnostic> {
        let Reproduction { symptom, size, cost, .. } = reproduction;
        let known = self.bugs.entry(symptom.bug.clone()).or_default();
        if known.best.as_ref().is_some_and(|best| best.cost <= *cost) {
            return Ok(());
        }
        if let Some(worse) = known.best.take() {
            worse.remove();
        }

        let (folder, own_files) = write(self.out, reproduction, self.scenario)?;
        let finding = Finding {
            mod_id: symptom.bug.owner.clone(),
            part: symptom.part.name().into(),
            cause: symptom.bug.cause,
            summary: symptom.summary.clone(),
            detail: symptom.detail.clone(),
            seed: seed.to_string(),
            scenario: folder.join(SCENARIO_FILE),
            size: *size,
        };
        known.best = Some(Written { finding, cost: *cost, own_files });

        let (other_bugs, _) = *cost;
        let turns =
            if symptom.bug.cause == Symptom::GROWING { MEASURING_PERIOD } else { SMALL_TURNS };
        known.is_small = other_bugs == 0
            && symptom.first_turn <= turns
            && size.is_some_and(|size| size.actors <= SMALL_ACTORS);
        Ok(())
    }

    /// The findings, in order of mod and cause.
    pub fn into_list(self) -> Vec<Finding> {
        self.bugs.into_values().filter_map(|known| Some(known.best?.finding)).collect()
    }
}

impl Written {
    /// Removes its files and its folder, unless someone has changed one of them meanwhile.
    fn remove(self) {
        if self.own_files.is_empty() || !are_on_disk(&self.own_files) {
            return;
        }
        // Whatever cannot be removed is only a second, larger scenario for the same bug.
        for (path, _) in &self.own_files {
            _ = std::fs::remove_file(path);
        }
        if let Some(folder) = self.finding.scenario.parent() {
            _ = std::fs::remove_dir(folder);
        }
    }
}

type Files = Vec<(PathBuf, Vec<u8>)>;

fn are_on_disk(files: &Files) -> bool {
    files.iter().all(|(path, bytes)| {
        path.is_file() && std::fs::read(path).is_ok_and(|found| found == *bytes)
    })
}

/// Writes `reproduction` into a new folder under `out`, unless a folder has the same files already.
/// Returns the folder, and the files that were written.
fn write(
    out: &Path,
    reproduction: &Reproduction,
    scenario: Option<&Scenario>,
) -> Result<(PathBuf, Files), Diagnostic> {
    let name = folder_name(&reproduction.symptom);
    let mut folder = out.join(&name);
    let mut number = 1;
    loop {
        let is_new = match std::fs::create_dir(&folder) {
            Ok(()) => true,
            Err(error) if error.kind() == ErrorKind::AlreadyExists => false,
            Err(error) => return Err(cannot_write(&folder, &error)),
        };
        let mut files = Files::new();
        files.extend(
            reproduction.attachment.clone().map(|(name, bytes)| (folder.join(name), bytes)),
        );
        files.push((folder.join(SCENARIO_FILE), reproduction.text(scenario, &folder).into()));

        if is_new {
            for (path, bytes) in &files {
                write_atomically(path, bytes)?;
            }
            return Ok((folder, files));
        }
        if are_on_disk(&files) {
            return Ok((folder, Files::new()));
        }
        number += 1;
        folder = out.join(format!("{name}-{number}"));
    }
}

/// A name such as `wolves-wolf-panic`. A mod chooses the names of its parts, so they are made safe.
fn folder_name(symptom: &Symptom) -> String {
    let safe = |c: char| if c.is_ascii_alphanumeric() || c == '_' { c } else { '-' };
    let part: String = symptom.part.chars().map(safe).take(MAX_NAME_LENGTH).collect();
    format!("{part}-{}", symptom.bug.cause)
}

fn cannot_write(folder: &Path, error: &std::io::Error) -> Diagnostic {
    Diagnostic::io("write in", folder, error).hint("name a folder that can be written with --out")
}
