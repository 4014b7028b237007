//! `shiver export`, as far as it can be tested with no browser.

use crate::rig::Folder;
use serde_json::json;
use shiver::unstable::browser::SOURCES_STAMP;

/// A folder with a module that passes for the page's engine, since it has `stamp` in it.
fn with_engine(stamp: &str) -> Folder {
    let mut folder = Folder::new();
    let module = format!(r#"(module (@custom "shiver.stamp" "{stamp}"))"#);
    folder.write("engine.wasm", wat::parse_str(module).unwrap());
    folder.variables.push(("SHIVER_PAGE_ENGINE", "engine.wasm"));
    folder
}

#[test]
fn an_engine_that_is_missing_or_of_other_sources_is_refused_with_the_way_to_get_one() {
    let folder = with_engine("another");
    folder.refuses("export --out a.html", &["not built from the sources", "cargo xtask page"]);
    folder.write("engine.wasm", "cut sho");
    folder.refuses("export --out a.html", &["engine.wasm", "cargo xtask page"]);
    std::fs::remove_file(folder.path("engine.wasm")).unwrap();
    folder.refuses("export --out a.html", &["is not at engine.wasm", "release archive"]);
    assert!(!folder.path("a.html").exists());
}

#[test]
fn it_holds_the_mods_that_the_game_needs_and_those_that_were_given() {
    let folder = with_engine(SOURCES_STAMP);
    let holds = |line: &str, id: &str| {
        let report = folder.json(&format!("export --out a.html {line}"));
        report["mods"].as_array().unwrap().contains(&json!(id))
    };
    assert!(holds("--game lamp", "core"));
    assert!(!holds("--game lamp", "tallow"));
    folder.with_mod("m", "monster.twin = { extends = 'classic:enemy' }");
    assert!(holds("--game lamp --mod m", "m"));
    assert!(holds("--game lamp --mod m", "classic"));
}

#[test]
fn it_offers_one_game_or_all_with_the_authors_first() {
    let folder = with_engine(SOURCES_STAMP);
    assert_eq!(folder.json("export --game lamp --out a.html")["games"], json!(["lamp:lamp"]));
    folder.json("mod new zoo --template game");
    let games = &folder.json("export --mod zoo --out a.html")["games"];
    assert_eq!(games[0], "zoo:zoo");
    assert!(games.as_array().unwrap().contains(&json!("tallow:tallow")));
}

#[test]
fn what_cannot_take_effect_is_refused_and_no_other_file_is_replaced() {
    let folder = with_engine(SOURCES_STAMP);
    folder.write("index.html", "<p>My site");
    folder.refuses("export --game classic --out index.html", &["not a game that Shiver exported"]);
    assert_eq!(folder.read("index.html"), b"<p>My site");
    folder.refuses("export --native --out a.html", &["--native"]);
    folder.refuses("export --game lamp --set gauntlet:tick=50 --out a.html", &["gauntlet:tick"]);
}
