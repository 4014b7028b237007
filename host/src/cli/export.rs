//! `shiver replay --html` writes a recording as one web page.

use super::arguments::ReplayArgs;
use super::output;
use crate::diagnostic::{Diagnostic, Result};
use crate::disk::{Disk, load_content, read_required_style_sheet, write_atomically};
use crate::journal::Recording;
use crate::web::{ExportedPage, HtmlExport, VerifyResults, is_exported_replay};
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

/// Writes the page of `recording` to `out`, and leaves the recording at its end.
pub fn write_page(
    args: &ReplayArgs,
    out: &Path,
    recording: &mut Recording,
    verify_results: Option<VerifyResults>,
) -> Result<()> {
    let file = file_to_write(out)?;
    let mut themes = load_content(&args.mods.folders)?.themes;
    if let Some(folder) = &args.theme {
        themes.push(read_required_style_sheet(folder)?);
    }

    let export = HtmlExport { themes: &themes, start_turn: args.turn, verify_results };
    let ExportedPage { html, damage } = export.html(recording);
    if let Some(damage) = damage {
        output::eprint(format!("warning: {}", damage.message()));
    }
    write_atomically(&file, html.as_bytes())?;

    let turn = recording.world.turn;
    let kilobytes = html.len().div_ceil(1000);
    output::eprint(format!("Wrote {}: up to turn {turn}, in {kilobytes} kB", out.display()));
    Ok(())
}

/// The file to write for `out`. If something is there already, it must be an exported replay or
/// hold nothing. A link is followed, so that it is still a link afterwards.
fn file_to_write(out: &Path) -> Result<PathBuf, Diagnostic> {
    if out.symlink_metadata().is_err() {
        return Ok(out.into());
    }
    let read_error = |error| Diagnostic::io("read", out, &error);
    let why = if !out.is_file() {
        "it is not a file"
    } else if is_replaceable(out).map_err(read_error)? {
        return out.canonicalize().map_err(read_error);
    } else if Recording::open(&Disk, out, Some(0)).is_ok() {
        "it is a recording"
    } else {
        "it is not a page that Shiver wrote"
    };
    let problem = Diagnostic::error(format!("cannot write to {}: {why}", out.display()));
    Err(problem.hint("it was left as it is; give --html a new name, such as run.html"))
}

fn is_replaceable(path: &Path) -> io::Result<bool> {
    let file = File::open(path)?;
    Ok(file.metadata()?.len() == 0 || is_exported_replay(file)?)
}
