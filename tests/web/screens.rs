//! What the screens do for a page: repeats, prompts, questions, touch, and a save that fails.

use super::CRYPT;
use super::served::{Served, Tab};
use crate::rig::{Folder, assert_has};
use serde_json::{Value, json};
use std::process::Command;

const SHOP: &str = "[encounter.shop]
    text = 'Pins for sale.'
    options = [
      { id = 'buy', text = 'Buy a pin.', results = [{ effect = 'gold -= 1', next = 'start' }] },
      { id = 'leave', text = 'Leave.' },
    ]
    [item.hat]
    glyph = '['
    slot = 'core:body'";
const IN_THE_SHOP: &str = "mods = ['m']\nmap = '@[.'\nlegend.'[' = 'm:hat'\nplayer.gold = 9";

fn serve(scenario: &str) -> (Folder, Served) {
    let folder = Folder::new();
    folder.with_mod("m", SHOP).write("s.toml", scenario);
    let served = Served::start(&folder, "--scenario s.toml --save a");
    (folder, served)
}

fn key(name: &str) -> Value {
    json!({ "key": name })
}

/// Sends `input`, and then sends it again as a held key or a double click does.
fn twice(tab: &mut Tab, input: Value) -> &mut Tab {
    tab.send(input.clone()).send(json!({ "again": input }))
}

fn console<'a>(tab: &'a mut Tab, line: &str) -> &'a mut Tab {
    tab.press("`").send(json!({ "text": line })).send(key("Enter"))
}

#[test]
fn a_repeat_walks_on_but_never_acts_on_a_screen_that_has_just_appeared() {
    let (folder, served) = serve(IN_THE_SHOP);
    let mut tab = served.tab();
    assert_eq!(twice(&mut tab, key("d")).frame["turn"], 2);
    assert_eq!(twice(&mut tab, key("Enter")).frame["panel"]["name"], "Commands");
    tab.send(key("Esc"));
    assert_eq!(twice(&mut tab, key("x")).frame["screen"], "question");

    tab.send(key("Esc")).press("agi");
    assert_eq!(twice(&mut tab, json!({ "entry": 0 })).frame["panel"]["name"], "hat");

    console(tab.send(key("Esc")).send(key("Esc")), "start m:shop");
    twice(&mut tab, json!({ "entry": 0 }));
    twice(&mut tab, key("Enter"));
    assert_eq!(folder.json("replay a")["player"]["gold"], 7);
}

#[test]
fn a_held_enter_does_not_skip_the_end_screen() {
    let folder = Folder::new();
    let served = Served::start(&folder, "--game lamp --seed 1");
    let mut tab = served.tab();
    tab.send(key("Esc")).send(key("Esc")).send(key("Enter"));
    let menu = tab.text("panel");
    let abandon = menu.lines().position(|line| line.contains("abandon")).unwrap();
    tab.send(json!({ "entry": abandon })).press("y");
    assert_eq!(tab.send(json!({ "again": key("Enter") })).frame["screen"], "end");
    assert_ne!(tab.send(key("Enter")).frame["screen"], "end");
}

#[test]
fn an_encounter_says_why_an_item_cannot_be_used_in_it() {
    let (_folder, served) = serve(IN_THE_SHOP);
    let mut tab = served.tab();
    console(tab.press("dg"), "start m:shop").press("iae");
    assert_has(&tab.text("panel"), &["no turn can pass", "Buy a pin."]);
    assert!(!tab.send(key("Esc")).press(".").text("panel").contains("no turn can pass"));
}

#[test]
fn pointing_at_a_monster_leaves_the_players_health_in_view() {
    let (_folder, served) = serve("map = '@.s'\nlegend.s = 'core:skeleton'\nplayer.hp = 13");
    let mut tab = served.tab();
    for rows in [14, 24, 60] {
        tab.send(json!({ "size": { "columns": 80, "rows": rows, "tiles": [40, 15] } }));
        assert_has(&tab.send(json!({ "hover": [2, 0] })).text("sidebar"), &["13/", "Your attack"]);
    }
}

#[test]
fn a_touch_screen_gets_every_text_whole_and_within_its_columns() {
    let (_folder, served) = serve(CRYPT);
    let mut tab = served.tab();
    let touch = json!({ "sidebar": 18, "log": [36, 4] });
    tab.send(json!({ "size": { "columns": 34, "rows": 8, "tiles": [17, 5], "touch": touch } }));
    let help = tab.press("?").text("panel");
    assert_has(&help, &["Tap an arrow", "play the last turn again"]);
    assert!(help.lines().all(|line| line.chars().count() <= 34), "{help}");

    tab.send(key("Esc")).press("x");
    assert_has(&tab.text("panel"), &["again to exit"]);
    assert_has(&tab.text("hints"), &["x yes", "Esc no"]);
}

#[test]
fn the_page_gives_commands_by_name_and_knows_which_letters_go_with_control() {
    let folder = Folder::new();
    folder.write("home/settings.toml", "[keys]\neast = ['p']\nhistory = ['Ctrl-P']");
    let served = Served::start(folder.write("s.toml", "map = '#@.....#'"), "--scenario s.toml");
    let mut tab = served.tab();
    assert_eq!(tab.frame["controlLetters"], "p");
    assert_eq!(tab.send(json!({ "command": "east" })).frame["turn"], 1);
    assert_eq!(tab.send(json!({ "run": "east" })).frame["turn"], 5);
    assert_eq!(tab.send(json!({ "command": "no such" })).frame["turn"], 5);
    assert_eq!(tab.send(json!({ "paste": "aaa" })).frame["turn"], 5);
    assert_eq!(tab.send(key("Ctrl-p")).frame["screen"], "history");
}

#[test]
fn whoever_is_no_enemy_is_an_ally_or_neutral() {
    let (_folder, served) =
        serve("map = '@Ds'\nlegend = { D = 'tallow:dealer', s = 'core:skeleton' }");
    let tab = served.tab();
    assert_has(tab.classes(1, 0), &["neutral"]);
    assert!(!tab.classes(2, 0).contains("neutral") && !tab.classes(0, 0).contains("neutral"));
}

#[test]
fn a_save_that_fails_is_reported_to_the_page() {
    let folder = Folder::new();
    folder.write("s.toml", "map = '@.'").json("run s.toml --turns 1 --save a");
    let limit = folder.path("a").metadata().unwrap().len() + 2000;
    let mut command = Command::new("sh");
    let script = format!("trap '' XFSZ; exec prlimit --fsize={limit} \"$0\" \"$@\"");
    command.args(["-c", &script, env!("CARGO_BIN_EXE_shiver")]);
    let served = Served::start_with(command, &folder, "--scenario s.toml --save a");

    let mut tab = served.tab();
    let failure = tab.press_until_failure(".");
    assert_has(&failure, &["File too large"]);
    assert_eq!(folder.json("replay a")["turn"], tab.frame["turn"]);
}
