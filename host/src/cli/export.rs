//! `shiver replay --html`.

use super::arguments::Replay;
use super::report;
use super::serve::theme_in;
use crate::diagnostic::{Diagnostic, Result};
use crate::disk::{Disk, load_content, write_atomically};
use crate::journal::Recording;
use crate::web::{Export, Verified};
use std::path::Path;

/// Writes the page of `recording` to `out`, and leaves the recording at its end.
pub fn export(
    arguments: &Replay,
    out: &Path,
    recording: &mut Recording,
    verified: Option<Verified>,
) -> Result<()> {
    if out.exists() && (!out.is_file() || Recording::open(&Disk, out, Some(0)).is_ok()) {
        let what = if out.is_file() { "is a recording" } else { "is not a file" };
        let problem = Diagnostic::error(format!("cannot write to {}: it {what}", out.display()));
        return Err(problem.hint("give --html a new name, such as run.html").into());
    }
    let mut themes = load_content(&arguments.mods.folders)?.themes;
    themes.extend(arguments.theme.as_deref().map(theme_in).transpose()?);
    let (html, damage) = Export { themes: &themes, turn: arguments.turn, verified }.html(recording);
    damage.iter().for_each(|damage| report::aside(format!("warning: {}", damage.message())));
    write_atomically(out, html.as_bytes())?;
    let (turn, size) = (recording.world.turn, html.len().div_ceil(1000));
    report::aside(format!("Wrote {}: up to turn {turn}, in {size} kB", out.display()));
    Ok(())
}
