//! `shiver export` writes a game as one web page that needs no server.

use super::arguments::ExportArgs;
use super::output;
use super::page_file::{PageKind, file_to_write};
use super::status::CliStatus;
use crate::diagnostic::{Diagnostic, Result};
use crate::disk::{read_required_style_sheet, write_atomically};
use crate::game::Library;
use crate::mod_selection::{ModSelection, mod_ids};
use crate::patience::progress;
use crate::web::{PageEngine, game_page, is_exported_game};
use crate::words::listed;
use crate::workbench::make_bundle;
use shiver_sdk::Id;
use shiver_sdk::wire::Bytes;

const GAME: PageKind = PageKind {
    is_one: is_exported_game,
    otherwise: "it is not a game that Shiver exported",
    advice: "give --out a new name, such as game.html",
};

pub fn run(args: &ExportArgs) -> Result<CliStatus> {
    let mods = args.mods.selection();
    if mods.is_native {
        let problem = Diagnostic::error("a page cannot run a mod as a shared library");
        return Err(problem.hint("leave out --native").into());
    }
    let file = file_to_write(&args.out, &GAME)?;
    let engine = PageEngine::find()?;
    let theme = args.theme.as_deref().map(read_required_style_sheet).transpose()?;
    let library = mods.load(&[], output::eprint)?;
    for warning in &library.content.warnings {
        output::eprint(warning);
    }

    let games = games_to_offer(args.game.as_deref(), &library, &mods)?;
    let spinner = progress::spinner(format!("Writing {}", args.out.display()));
    let mut bundle = make_bundle(&library.content, games, &mods.paths)?;
    bundle.theme = Bytes(theme.unwrap_or_default().as_bytes().into());
    for (id, value) in mods.settings(&library)? {
        if !bundle.mods.iter().any(|held| *held.id == *id.owner()) {
            let problem =
                Diagnostic::error(format!("the export has no use for the setting `{id}`"));
            return Err(problem.hint("leave out that --set").into());
        }
        bundle.settings.push((id, serde_json::json!(value).to_string().into()));
    }
    let html = game_page(&engine, &bundle, &library.content.defs);
    write_atomically(&file, html.as_bytes())?;
    drop(spinner);

    if args.json {
        let mods: Vec<&Id> = bundle.mods.iter().map(|held| &held.id).collect();
        let report = serde_json::json!({ "file": args.out, "bytes": html.len(), "games": bundle.games, "mods": mods });
        output::print_json(&report)?;
    } else {
        let names: Vec<String> =
            bundle.games.iter().map(|id| library.content.defs.games.name(id).to_string()).collect();
        let kilobytes = html.len().div_ceil(1000);
        output::eprint(format!(
            "Wrote {}: {}, in {kilobytes} kB",
            args.out.display(),
            listed(&names)
        ));
    }
    Ok(CliStatus::Done)
}

/// The game that `name` means, or else all that can be played, with the author's own first.
fn games_to_offer(name: Option<&str>, library: &Library, mods: &ModSelection) -> Result<Vec<Id>> {
    let mut games = library.playable_games();
    if name.is_none() {
        let authors = mod_ids(&mods.paths)?;
        games.sort_by_key(|game| !authors.contains(game.owner()));
        return Ok(games);
    }
    let game = library.game(name)?;
    if !games.contains(&game) {
        let problem = Diagnostic::error(format!("the game `{game}` has no levels to play"));
        return Err(problem.hint("give it some under `levels`").into());
    }
    Ok(vec![game])
}
