//! Makes the one file that holds a game, the engine that plays it, and the page that shows it.

use super::document::{GameParts, HtmlDocument};
use super::page_engine::PageEngine;
use crate::browser::Bundle;
use crate::content::Definitions;
use flate2::Compression;
use flate2::write::GzEncoder;
use shiver_sdk::Id;
use shiver_sdk::wire::encode;
use std::collections::BTreeSet;
use std::io::Write;

pub fn game_page(engine: &PageEngine, bundle: &Bundle, defs: &Definitions) -> String {
    let title = match &bundle.games[..] {
        [only] => defs.games.name(only).to_string(),
        _ => "Shiver".into(),
    };
    let folders: BTreeSet<Id> = bundle.games.iter().flat_map(|game| ids_of(game, defs)).collect();
    let about = serde_json::json!({ "title": title, "folders": folders }).to_string();
    let parts = GameParts {
        about: about.as_bytes(),
        engine: &compressed(&engine.module),
        bundle: &compressed(&encode(bundle)),
        worker_script: &engine.worker_script,
        connection_script: &engine.connection_script,
    };
    HtmlDocument::game(&parts).html
}

/// Every id that `game` may have had. The browser keeps a game's files under its id.
fn ids_of(game: &Id, defs: &Definitions) -> Vec<Id> {
    let mut ids = vec![game.clone()];
    ids.extend(defs.games.get(game).into_iter().flat_map(|def| def.about.was.clone()));
    for id in ids.clone() {
        for earlier_mod in defs.mod_info(id.owner()).into_iter().flat_map(|info| &info.was) {
            ids.push(Id::from(id.name()).within(earlier_mod));
        }
    }
    ids
}

fn compressed(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("writing to memory cannot fail")
}
