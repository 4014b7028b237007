//! `shiver hunt` looks for bugs in mods, and reports the scenario that it wrote for each.

use super::arguments::HuntArgs;
use super::output;
use super::status::CliStatus;
use crate::content::identify;
use crate::diagnostic::{Diagnostic, Result};
use crate::disk::{Home, read_mod, read_profile};
use crate::lab::Scenario;
use crate::lab::hunt::{Finding, Hunt, HuntProgress, HuntReport, Thing};
use crate::loader::sandboxed_library;
use crate::patience::interrupt;
use crate::patience::progress::{self, ProgressBar};
use crate::words::counted;
use shiver_sdk::Id;
use std::path::PathBuf;
use std::time::Duration;

const PROGRESS_STEPS: u64 = 1000;
const MAX_UNREACHED_LISTED: usize = 12;

pub fn run(args: &HuntArgs) -> Result<CliStatus> {
    let scenario = args.scenario.as_deref().map(Scenario::read).transpose()?;
    let scenario_mods = scenario.as_ref().map(Scenario::mods).unwrap_or_default();
    let mods = args.mods.selection();
    let library = mods.load(&scenario_mods, output::eprint)?;
    let content = library.content.clone();
    for warning in &content.warnings {
        output::eprint(warning);
    }

    let named = ids_of(if mods.paths.is_empty() { &scenario_mods } else { &mods.paths })?;
    let loaded: Vec<Id> = content.defs.mods.iter().map(|info| info.id.clone()).collect();
    let hunt = Hunt {
        mods_under_test: if named.is_empty() { &loaded } else { &named },
        scenario: scenario.as_ref(),
        game: args.game.as_deref(),
        settings: mods.settings(&library)?,
        profile: args.profile.as_deref().map(read_profile).transpose()?.unwrap_or_default(),
        seeds: &args.seeds,
        time: Duration::from_secs(args.seconds.into()),
        jobs: args.jobs.map(usize::from),
        out: &args.out,
    };

    let cache = Home::find_cache();
    interrupt::catch();
    let bar = progress::bar(PROGRESS_STEPS, "Hunting");
    let report =
        hunt.run(library, &|| sandboxed_library(content.clone(), cache.as_deref()), &|progress| {
            show_progress(&bar, &progress)
        });
    drop(bar);
    let mut report = report?;

    // The bundled mods are hunted as one, so it is enough that some of them ran.
    if named.is_empty() && report.untried.len() < loaded.len() {
        report.untried.clear();
    }
    // A hunt that found nothing has passed only if it really looked.
    let shortfall =
        report.error.take().or_else(|| Some(nothing_ran(report.untried.first()?).into()));
    if let Some(error) = shortfall {
        if report.findings.is_empty() && !interrupt::has_come() {
            return Err(error);
        }
        output::eprint(error);
    }

    if args.json {
        output::print_json(&report)?;
    } else {
        output::print(&report_text(&report, &mods.paths))?;
    }
    if interrupt::has_come() {
        output::eprint("Interrupted. That is what had been found so far.");
        return Ok(CliStatus::Interrupted);
    }
    Ok(CliStatus::passed_if(report.findings.is_empty()))
}

fn ids_of(paths: &[PathBuf]) -> Result<Vec<Id>> {
    let mut ids = Vec::new();
    for path in paths {
        ids.push(identify(&read_mod(path)?)?.id);
    }
    Ok(ids)
}

fn nothing_ran(mod_id: &Id) -> Diagnostic {
    Diagnostic::error(format!("nothing of `{mod_id}` ran, so the hunt says nothing about it")).hint(
        "its data must use its code, or define or patch something that is played; \
         if it does, try its own --game, or more --seeds and --seconds",
    )
}

fn show_progress(bar: &ProgressBar, progress: &HuntProgress) {
    bar.set_position((progress.share_done * PROGRESS_STEPS as f64) as u64);
    let findings = counted(progress.findings, "finding");
    bar.set_message(format!("{}, {findings}", counted(progress.seeds, "seed")));
}

fn report_text(report: &HuntReport, mod_paths: &[PathBuf]) -> String {
    let mut lines = Vec::new();
    for finding in &report.findings {
        lines.extend(finding_lines(finding, mod_paths));
        lines.push(String::new());
    }

    if !report.unreached.is_empty() {
        lines.push("Never reached".into());
        lines.extend(report.unreached.chunk_by(|a, b| a.sort == b.sort).map(unreached_line));
        lines.push(String::new());
    }
    lines.push(format!(
        "{} in {}, {} and {}",
        counted(report.findings.len(), "finding"),
        counted(report.seeds, "seed"),
        counted(report.runs, "run"),
        counted(report.turns, "turn"),
    ));
    lines.join("\n")
}

fn finding_lines(finding: &Finding, mod_paths: &[PathBuf]) -> Vec<String> {
    let Finding { mod_id, part, summary, detail, seed, scenario, size, .. } = finding;
    let mut lines = vec![format!("{mod_id}: `{part}` {summary}")];
    lines.extend(detail.lines().map(|line| format!("  {line}")));
    lines.push(match size {
        Some(size) => format!(
            "  seen on seed {seed}, and shrunk to {}, {} and {} × {} cells",
            counted(size.turns, "turn"),
            counted(size.actors, "actor"),
            size.width,
            size.height,
        ),
        None => format!("  seen on seed {seed}, and recorded, since no map would show it"),
    });

    let mut command = format!("  to reproduce: shiver run {}", scenario.display());
    for path in mod_paths {
        command += &format!(" --mod {}", path.display());
    }
    lines.push(command);
    lines
}

/// A line for some things that are all of one sort.
fn unreached_line(things: &[Thing]) -> String {
    let sort = serde_json::json!(things[0].sort);
    let ids: Vec<&str> = things.iter().take(MAX_UNREACHED_LISTED).map(|thing| &*thing.id).collect();
    let mut line = format!("  {}: {}", sort.as_str().unwrap_or_default(), ids.join(", "));
    if things.len() > ids.len() {
        line += &format!(", and {} more that --json lists", things.len() - ids.len());
    }
    line
}
