//! `shiver replay --verify`.

use super::arguments::Replay;
use super::export::export;
use super::loading::Mods;
use super::{Verdict, report};
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::disk::Disk;
use crate::game::Summary;
use crate::game::summarize;
use crate::journal::Recording;
use crate::replay::verify::{Findings, verify};
use crate::web::Verified;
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
    let library = arguments.mods.load([])?;
    let with_other = |other: &PathBuf| {
        Mods::of(std::slice::from_ref(other)).load(arguments.mods.folders.clone())
    };
    let against = arguments.against.as_ref().map(with_other).transpose()?;
    let is_folder = arguments.file.is_dir();
    if is_folder && arguments.html.is_some() {
        let folder = arguments.file.display();
        let problem =
            Diagnostic::error(format!("--html takes one recording, and {folder} is a folder"));
        return Err(problem.into());
    }
    let paths =
        if is_folder { recordings_in(&arguments.file)? } else { vec![arguments.file.clone()] };

    let (mut reports, mut problems) = (Vec::new(), Vec::new());
    for path in paths {
        let judged = Recording::open(&Disk, &path, arguments.turn).and_then(|mut recording| {
            let findings = verify(&mut recording, arguments.turn, &library, against.as_ref())?;
            if arguments.turn.is_some() {
                faults_again(&recording, &findings);
            }
            Ok(Report {
                file: path.display().to_string(),
                summary: summarize(&recording.world),
                findings,
            })
        });
        judged.map_or_else(|problem| problems.push(problem), |report| reports.push(report));
    }
    if problems.is_empty() && reports.iter().all(|report| report.findings.judged.is_empty()) {
        return Err(nothing_judged(&reports).into());
    }
    if let (Some(out), [Report { findings, .. }]) = (&arguments.html, &reports[..]) {
        let verified = Verified { changes: &findings.changed, verdict: verdict(findings) };
        let mut recording = Recording::open(&Disk, &arguments.file, arguments.turn)?;
        export(arguments, out, &mut recording, Some(verified))?;
    }
    match (arguments.json, &reports[..]) {
        (_, []) => {}
        (true, [report]) if !is_folder => report::json(report)?,
        (true, _) => report::json(&all_as_json(&reports))?,
        (false, _) => report::print(
            &reports.iter().map(|it| text(&it.file, &it.findings)).collect::<Vec<_>>().join("\n\n"),
        )?,
    }
    Error::check(problems)?;
    Verdict::passed_if(reports.iter().all(|report| report.findings.changed.is_empty()))
}

fn recordings_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let none = || Diagnostic::error(format!("{} holds no .journal file", folder.display())).into();
    Some(files_under(folder, "journal")?).filter(|found| !found.is_empty()).ok_or_else(none)
}

/// Every file under `folder` that has `extension`, sorted.
pub fn files_under(folder: &Path, extension: &str) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for path in crate::disk::entries(folder)? {
        if path.is_dir() && !path.is_symlink() {
            found.extend(files_under(&path, extension)?);
        } else if path.extension().is_some_and(|it| it == extension) {
            found.push(path);
        }
    }
    Ok(found)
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

pub fn text(file: &str, findings: &Findings) -> String {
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
    lines.push(format!("{file}: {}", verdict(findings).join("\n  ")));
    lines.join("\n")
}

/// How many decisions changed: in all, and then of each kind.
fn verdict(findings: &Findings) -> Vec<String> {
    let decisions: u64 = findings.judged.values().map(|tally| tally.decisions).sum();
    let mut lines = vec![format!("{} of {decisions} decisions changed", findings.changed.len())];
    let changed = findings.judged.iter().filter(|(_, tally)| tally.changed > 0);
    lines.extend(
        changed.map(|(kind, tally)| format!("{kind}: {} of {}", tally.changed, tally.decisions)),
    );
    lines.extend(findings.not_judged.iter().map(|(id, it)| {
        format!("not judged: {} decisions of `{id}`, since {}", it.decisions, it.why)
    }));
    lines
}
