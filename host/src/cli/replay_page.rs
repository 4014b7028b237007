//! `shiver replay --html` writes a recording as one web page.

use super::arguments::ReplayArgs;
use super::output;
use super::page_file::{PageKind, file_to_write};
use crate::diagnostic::Result;
use crate::disk::{load_content, read_required_style_sheet, write_atomically};
use crate::journal::Recording;
use crate::patience::progress;
use crate::web::{ExportedPage, HtmlExport, VerifyResults, is_exported_replay};
use std::path::Path;

const REPLAY: PageKind = PageKind {
    is_one: is_exported_replay,
    otherwise: "it is not a page that Shiver wrote",
    advice: "give --html a new name, such as run.html",
};

/// Writes the page of `recording` to `out`, and leaves the recording at its end. After an interrupt,
/// the page has the turns that had been read.
pub fn write_page(
    args: &ReplayArgs,
    out: &Path,
    recording: &mut Recording,
    verify_results: Option<VerifyResults>,
) -> Result<()> {
    let file = file_to_write(out, &REPLAY)?;
    let mut themes = load_content(&args.mods.folders)?.themes;
    if let Some(folder) = &args.theme {
        themes.push(read_required_style_sheet(folder)?);
    }

    let export = HtmlExport { themes: &themes, start_turn: args.turn, verify_results };
    progress::follow(recording, "Exporting");
    let ExportedPage { html, damage } = export.html(recording);
    recording.observer = None;
    if let Some(damage) = damage {
        output::eprint(format!("warning: {}", damage.message()));
    }
    write_atomically(&file, html.as_bytes())?;

    let turn = recording.world.turn;
    let kilobytes = html.len().div_ceil(1000);
    output::eprint(format!("Wrote {}: up to turn {turn}, in {kilobytes} kB", out.display()));
    Ok(())
}
