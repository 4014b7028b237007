//! `shiver replay --verify`.

use super::arguments::Replay;
use super::{Verdict, report};
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::game::{Library, Summary};
use crate::home::Home;
use crate::journal::Recording;
use crate::lab::verify::{Findings, verify};
use serde::Serialize;
use serde_json::json;
use std::path::{Path, PathBuf};

#[derive(Serialize)]
struct Report {
    file: String,
    #[serde(flatten)]
    summary: Summary,
    #[serde(flatten)]
    findings: Findings,
}

pub fn run(arguments: &Replay) -> Result<Verdict> {
    let load = |last: Option<&PathBuf>| {
        let folders: Vec<PathBuf> = arguments.mods.iter().chain(last).cloned().collect();
        Library::load(&folders, Home::find_cache().as_deref())
    };
    let (library, against) =
        (load(None)?, arguments.against.as_ref().map(|it| load(Some(it))).transpose()?);
    let is_folder = arguments.file.is_dir();
    let paths =
        if is_folder { recordings_in(&arguments.file)? } else { vec![arguments.file.clone()] };

    let (mut reports, mut problems) = (Vec::new(), Vec::new());
    for path in paths {
        let judged = Recording::open(&path, arguments.turn).and_then(|mut recording| {
            let findings = verify(&mut recording, arguments.turn, &library, against.as_ref())?;
            if arguments.turn.is_some() {
                faults_again(&recording, &findings);
            }
            Ok(Report {
                file: path.display().to_string(),
                summary: Summary::of(&recording.world),
                findings,
            })
        });
        judged.map_or_else(|problem| problems.push(problem), |report| reports.push(report));
    }
    if problems.is_empty() && reports.iter().all(|report| report.findings.judged.is_empty()) {
        return Err(nothing_judged(&reports).into());
    }
    match (arguments.json, &reports[..]) {
        (_, []) => {}
        (true, [report]) if !is_folder => report::json(report)?,
        (true, _) => report::json(&all_as_json(&reports))?,
        (false, _) => report::print(&reports.iter().map(text).collect::<Vec<_>>().join("\n\n"))?,
    }
    Error::check(problems)?;
    Verdict::passed_if(reports.iter().all(|report| report.findings.changed.is_empty()))
}

/// Every `.journal` under `folder`, sorted.
fn recordings_in(folder: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
    let (mut found, mut folders) = (Vec::new(), vec![folder.to_owned()]);
    while let Some(folder) = folders.pop() {
        for entry in
            folder.read_dir().map_err(|error| Diagnostic::io("list", &folder, &error))?.flatten()
        {
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                folders.push(entry.path());
            } else if entry.path().extension().is_some_and(|it| it == "journal") {
                found.push(entry.path());
            }
        }
    }
    found.sort();
    let none = || Diagnostic::error(format!("{} holds no .journal file", folder.display()));
    Some(found).filter(|found| !found.is_empty()).ok_or_else(none)
}

/// Shows the faults of the one turn that was asked about, unless they are now gone.
fn faults_again(recording: &Recording, findings: &Findings) {
    let faults = recording.world.faults.iter().filter(|fault| fault.turn == recording.world.turn);
    let lasting = faults.filter(|fault| {
        findings.changed.iter().all(|it| (&it.part, it.actor) != (&fault.part, fault.actor))
    });
    lasting.for_each(|fault| report::fault(fault, None));
}

fn nothing_judged(reports: &[Report]) -> Diagnostic {
    let mut excuses = reports.iter().flat_map(|report| &report.findings.not_judged);
    match excuses.next() {
        Some((id, excused)) => Diagnostic::error(format!(
            "nothing could be judged: `{id}` was not, since {}",
            excused.why
        ))
        .hint("name each mod's folder with --mod"),
        None => Diagnostic::error("nothing could be judged: no hook was called"),
    }
}

fn all_as_json(reports: &[Report]) -> serde_json::Value {
    let in_its_file = |report: &Report| {
        let changes = report.findings.changed.iter().map(|change| json!(change));
        let mut changes: Vec<_> = changes.collect();
        changes.iter_mut().for_each(|change| change["file"] = json!(report.file));
        changes
    };
    json!({ "changed": reports.iter().flat_map(in_its_file).collect::<Vec<_>>(), "recordings": reports })
}

fn text(Report { file, findings, .. }: &Report) -> String {
    let mut lines = Vec::new();
    for change in &findings.changed {
        let who = change.actor.map(|actor| format!(" {actor}")).unwrap_or_default();
        lines.push(format!(
            "turn {}: {}{who}, in {} of {}",
            change.turn, change.kind, change.hook, change.part
        ));
        lines.push(format!("  was: {}\n  now: {}", change.was, change.now));
        lines.extend(change.map.lines().map(|row| format!("    {row}")));
        lines.push(String::new());
    }
    let decisions: u64 = findings.judged.values().map(|tally| tally.decisions).sum();
    lines.push(format!("{file}: {} of {decisions} decisions changed", findings.changed.len()));
    let changed = findings.judged.iter().filter(|(_, tally)| tally.changed > 0);
    lines.extend(
        changed.map(|(kind, tally)| format!("  {kind}: {} of {}", tally.changed, tally.decisions)),
    );
    lines.extend(findings.not_judged.iter().map(|(id, it)| {
        format!("  not judged: {} decisions of `{id}`, since {}", it.decisions, it.why)
    }));
    lines.join("\n")
}
