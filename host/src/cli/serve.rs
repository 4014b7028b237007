//! `shiver serve` plays in a browser.

use super::arguments::ServeArgs;
use super::output;
use super::play::{play_session, start_session};
use super::status::CliStatus;
use crate::diagnostic::Result;
use crate::disk::{Home, read_required_style_sheet, read_theme};
use crate::patience::interrupt;
use crate::web::Server;
use crate::workbench::watch;
use std::sync::Arc;

pub fn run(args: &ServeArgs) -> Result<CliStatus> {
    // The theme and the port come first, so that no run is begun if either is refused.
    let home = Home::find()?;
    let mut style_sheet = read_style_sheet(args, &home)?;
    let server = Server::open(args.port, home.last_address())?;
    let started = start_session(&args.play)?;
    if !started.watched_mods.is_empty() {
        watch(&started.watched_mods, server.reload_notifier())?;
    }

    // The server hears Ctrl-C only between turns, so a second one ends it during a slow turn.
    interrupt::catch();
    output::print(&server.address())?;
    output::eprint("Open that address in a browser. Ctrl-C stops the server; the run is saved.");

    // If the theme has been edited and now has a mistake, the last good one stays in use.
    let latest_style_sheet = || {
        match read_style_sheet(args, &home) {
            Ok(latest) => style_sheet = latest,
            Err(error) => output::eprint(error),
        }
        style_sheet.clone()
    };
    play_session(started, |app| server.play(app, latest_style_sheet))
}

/// The style sheet of the theme that `--theme` names, or else of the player's own, if there is one.
fn read_style_sheet(args: &ServeArgs, home: &Home) -> Result<Option<Arc<str>>> {
    match &args.theme {
        Some(folder) => Ok(Some(read_required_style_sheet(folder)?)),
        None => Ok(read_theme(&home.theme())?.sheet()?),
    }
}
