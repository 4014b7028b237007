//! `shiver serve`.

use super::arguments::Serve;
use super::play::{Opening, open};
use super::{Verdict, report};
use crate::content::ThemeFiles;
use crate::diagnostic::Result;
use crate::disk::{Home, read_theme};
use crate::web::Server;
use crate::workbench::watch;
use std::path::Path;
use std::sync::Arc;

pub fn serve(arguments: &Serve) -> Result<Verdict> {
    let home = Home::find()?;
    let read_theme = || match &arguments.theme {
        Some(folder) => theme_in(folder).map(Some),
        None => Ok(read_theme(&home.theme())?.sheet()?),
    };
    // Whatever can be refused is refused before a run is begun.
    let mut theme = read_theme()?;
    let server = Server::open(arguments.port, home.last_address())?;
    let Opening { session, game, watched } = open(&arguments.play)?;
    if !watched.is_empty() {
        watch(&watched, server.reloader())?;
    }
    report::print(&server.address())?;
    report::aside("Open that address in a browser. Ctrl-C stops the server; the run is saved.");
    session.sit(game, |app| {
        server.play(app, || {
            read_theme().map_or_else(report::aside, |read| theme = read);
            theme.clone()
        })
    })
}

/// The style sheet of the theme that `--theme` names.
pub fn theme_in(folder: &Path) -> Result<Arc<str>> {
    Ok(read_theme(folder)?.sheet()?.ok_or_else(|| ThemeFiles::missing(folder))?)
}
