//! The mouse, rebinding, hints, the title screen and the clock.

use super::tty::Tty;
use crate::rig::{Folder, Stage};

#[test]
fn the_mouse_looks_travels_aims_and_chooses() {
    let folder = Folder::new();
    let scenario = "map = '@..$...Z'\nplayer.items = ['cobble']\nkeys = \"dddgta\\ny\"
        legend = { '$' = 'coins', Z = { monster = 'brute', faction = 'folk', brain = 'core:idle' } }";
    let mut tty = Tty::start(folder.write("s.toml", scenario), "--scenario s.toml --save a");
    tty.hover("$")
        .sees("You see: heap of coins")
        .click("$")
        .sees("Turn 3")
        .click("@")
        .sees("It comes to");
    tty.click("i items")
        .click("cobble")
        .click("throw")
        .sees("aim")
        .click("B  ")
        .click("Go on?")
        .sees("takes 3 damage");
    assert_eq!(folder.json("replay a")["digest"], folder.json("run s.toml")["digest"]);
}

#[test]
fn stepping_into_a_hazard_asks_first_and_declining_changes_nothing() {
    let mut run = Stage::default().open("map = '@^.'\nlegend.'^' = 'coals'");
    let before = run.0.summary();
    assert_eq!(run.press("ddDvdd\n").0.summary(), before, "nor do running and travel go in");
    assert_eq!(run.press("d\n").0.summary().player.x, 1);
}

#[test]
fn keys_are_rebound_over_a_preset_and_the_screens_follow() {
    let folder = Folder::new();
    folder.write(
        "home/settings.toml",
        "preset = 'brogue'\n[keys]\nlook = ['F', 'Backspace']\ndash = 'd'",
    );
    let mut tty = Tty::start(&folder, "--seed 7");
    tty.sees("lamplighter").press("\r").sees("x explore").sees("F look").sees("d dash");
    tty.press("wzz").sees("Turn 2").press("d").sees("that way").press("l").sees("Turn 3");
    tty.press("S").sees("Press S again").press("S").succeeds();
    assert_eq!(
        folder.json("replay home/saves/lamp.lamp/0001.journal"),
        folder.json("run --seed 7 --keys ..;d")
    );
}

#[test]
fn mistakes_in_the_keys_are_named() {
    let cases = [
        ("preset = 'crwl'", "did you mean `crawl`?"),
        ("keys.look = 'Alt-L'", "unknown key `Alt-L`"),
        ("keys = { look = 'F', wait = 'F' }", "already given to `look`"),
    ];
    for (text, error) in cases {
        let folder = Folder::new();
        Tty::start(folder.write("home/settings.toml", text), "")
            .sees("settings.toml:1")
            .sees(error)
            .fails();
    }
}

#[test]
fn a_hint_is_shown_once_ever() {
    let folder = Folder::new();
    let hint = "Hint: Press > to walk";
    Tty::start(&folder, "--seed 7").sees(hint).press("xx").succeeds();
    assert!(!Tty::start(&folder, "--new --seed 7").settles_on("x exit").screen().contains(hint));
}

#[test]
fn a_run_is_chosen_abandoned_listed_and_its_seed_tried_again() {
    let folder = Folder::new();
    let mut tty = Tty::start(&folder, "");
    tty.click("The Drowned Lamp")
        .sees("lamplighter")
        .press(".\r")
        .click("abandon this run")
        .sees("for good?");
    tty.press("y")
        .sees("You gave up.")
        .sees("0001.journal")
        .press("P")
        .sees("a  The Drowned Lamp: lost, Gull Rock");
    tty.press("a")
        .sees("try this seed again")
        .press("s")
        .sees("lamplighter")
        .press("T")
        .sees("go on from turn 0");
    tty.press("2").sees("The field").press("xx").succeeds();
    let [first, second] =
        [1, 2].map(|n| folder.json(&format!("replay home/saves/lamp.lamp/000{n}.journal")));
    assert_eq!(
        (&first["outcome"], &first["seed"], &second["turn"]),
        (&"dead".into(), &second["seed"], &0.into())
    );
}

#[test]
fn the_clock_paces_the_gauntlet_and_changes_nothing_in_it() {
    let folder = Folder::new();
    let mut tty = Tty::start(&folder, "--game gauntlet --seed 3 --set tick=400 --save a");
    tty.sees("HERO")
        .press("\r ")
        .sees("Space go on")
        .press("++++++ ")
        .sees("×64")
        .sees("The hero was killed")
        .press("x")
        .succeeds();
    assert_eq!(
        folder.json("replay a")["digest"],
        folder.json("run --game gauntlet --seed 3")["digest"]
    );
}
