//! `shiver replay --html` writes a recording as one web page.

use super::arguments::ReplayArgs;
use super::output;
use crate::diagnostic::{Diagnostic, Result};
use crate::disk::{Disk, load_content, read_required_style_sheet, write_atomically};
use crate::journal::Recording;
use crate::web::{ExportedPage, HtmlExport, VerifyResults};
use std::path::Path;

/// Writes the page of `recording` to `out`, and leaves the recording at its end.
pub fn write_page(
    args: &ReplayArgs,
    out: &Path,
    recording: &mut Recording,
    verify_results: Option<VerifyResults>,
) -> Result<()> {
    check_can_overwrite(out)?;
    let mut themes = load_content(&args.mods.folders)?.themes;
    if let Some(folder) = &args.theme {
        themes.push(read_required_style_sheet(folder)?);
    }

    let export = HtmlExport { themes: &themes, start_turn: args.turn, verify_results };
    let ExportedPage { html, damage } = export.html(recording);
    if let Some(damage) = damage {
        output::eprint(format!("warning: {}", damage.message()));
    }
    write_atomically(out, html.as_bytes())?;

    let turn = recording.world.turn;
    let kilobytes = html.len().div_ceil(1000);
    output::eprint(format!("Wrote {}: up to turn {turn}, in {kilobytes} kB", out.display()));
    Ok(())
}

/// Refuses a path that holds a recording, or something other than a file.
fn check_can_overwrite(out: &Path) -> Result<(), Diagnostic> {
    if !out.exists() {
        return Ok(());
    }
    let why = if !out.is_file() {
        "it is not a file"
    } else if Recording::open(&Disk, out, Some(0)).is_ok() {
        "it is a recording"
    } else {
        return Ok(());
    };
    let problem = Diagnostic::error(format!("cannot write to {}: {why}", out.display()));
    Err(problem.hint("give --html a new name, such as run.html"))
}
