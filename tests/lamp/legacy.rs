//! What the profile keeps: scores, the bestiary, kits and tides.

use crate::rig::{Folder, assert_has};
use serde_json::Value;

const WIN_WITH_FIRE: &str = "'travel lamp_room', 'status kindler 99 at self', 'status stoked 99 at self',
    'spawn keeper at east', 'set attack 999', 'set miss 0', 'set crit 100', 'attack keeper 2 times', 'choose stay'";

/// Plays `commands` in a whole run with the folder's profile.
#[track_caller]
fn play(folder: &Folder, commands: &str, expected: &str) -> Value {
    let scenario = format!("game = 'lamp'\ncommands = [{commands}]\nexpect = [{expected}]");
    folder.write("s.toml", scenario).json("run s.toml --profile p.json")
}

/// The ids of the options that a new run opens with.
fn opening(folder: &Folder) -> Vec<String> {
    let summary = folder.json("run --turns 0 --profile p.json");
    let options = summary["encounter"]["options"].as_array().into_iter().flatten();
    let available = options.filter(|option| option["unavailable"].is_null());
    available.map(|option| option["id"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn the_first_run_asks_nothing_and_a_later_one_offers_what_was_earned() {
    let folder = Folder::new();
    assert!(opening(&folder).is_empty());
    play(&folder, "'set hp 1', 'status burning 9 at self', 'wait'", "{ outcome = 'dead' }");
    assert_eq!(opening(&folder), ["landing", "lamplighter"]);

    play(&folder, &format!("'choose lamplighter', {WIN_WITH_FIRE}"), "{ outcome = 'won' }");
    assert_eq!(opening(&folder), ["landing", "tide", "kit_burning", "lamplighter"]);
    play(
        &folder,
        "'choose tide', 'choose landing', 'choose kit_burning'",
        "{ level = 'cellar_1', equipped = 'firebrand', items = { tonic = 0 }, flags = { 'lamp:tide_height' = 1 } }",
    );
}

#[test]
fn the_scores_and_the_bestiary_fill_in() {
    let folder = Folder::new();
    let page = |commands: &str| play(&folder, commands, "")["encounter"].to_string();
    assert_has(&page("'start scores'"), &["No run has ended yet."]);
    assert!(!page("'start bestiary'").contains("Keeper"));

    play(&folder, WIN_WITH_FIRE, "{ outcome = 'won' }");
    assert_has(
        &page("'choose lamplighter', 'start scores'"),
        &["1. 1900 points: lit the Lamp; burning build, neap tide"],
    );
    assert_has(
        &page("'choose lamplighter', 'start bestiary'"),
        &["The Keeper", "in front of a lens"],
    );
}

#[test]
fn a_higher_tide_floods_sooner_and_strengthens_the_monsters() {
    let check = |height, expected| {
        super::check(&format!(
            "map = '@'\nflags.'lamp:tide_height' = {height}\ncommands = ['travel chapel', 'wait 70 times']
            player.hp = 9999\nexpect = [{expected}]"
        ))
    };
    check(
        0,
        "{ never = true, status = 'flood_warning' }, { actor = 'bonecaller', stats.attack = 4 }",
    );
    check(2, "{ status = 'flood_warning' }, { actor = 'bonecaller', stats.attack = 5 }");
}
