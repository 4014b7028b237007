//! Odds, secrets, menus, light, profiles and a game's own screens, as a player sees them.

use super::tty::Tty;
use crate::rig::{Folder, assert_has};

fn start(folder: &Folder, scenario: &str, example: &str) -> Tty {
    let line = format!("--scenario s.toml --save a --mod repo:mods/examples/{example}");
    Tty::start(folder.write("s.toml", scenario), &line)
}

#[test]
fn aiming_shows_the_odds_of_the_throw() {
    let folder = Folder::new();
    let scenario = "map = '@....s'\nlegend.s = { monster = 'skeleton', asleep = true }\nplayer.items = ['harpoon']";
    let mut tty = Tty::start(folder.write("s.toml", scenario), "--scenario s.toml");
    tty.sees("Turn 0").press("ta").sees("Your throw").sees("  6 damage").sees("kills in about 2");
}

#[test]
fn a_long_list_scrolls_with_its_prices_and_details() {
    let folder = Folder::new();
    let option = |n| {
        format!(
            "{{ id = 'o{n}', text = 'Lot {n}', price = '{n} gold', details = 'About {n}.', results = [{{ text = 'Sold {n}.' }}] }},"
        )
    };
    let options: String = (1..=300).map(option).collect();
    folder.with_mod("m", &format!("encounter.sale = {{ text = 'Lots.', options = [{options}] }}"));
    let mut tty = Tty::start(
        folder.write("s.toml", "map = '@'\nencounter = 'sale'"),
        "--scenario s.toml --mod m",
    );
    tty.sees("1 of 300").sees("1 gold").sees("About 1.");
    tty.press("\x1b[6~\x1b[6~")
        .sees("21 of 300")
        .sees("21 gold")
        .sees("About 21.")
        .press("\r")
        .sees("Sold 21.");
}

#[test]
fn a_sidebar_that_does_not_fit_says_where_the_rest_is() {
    let folder = Folder::new();
    let rows: String = (1..=30).map(|n| format!("{{ text = 'Row {n}.' }},")).collect();
    folder.with_mod("m", &format!("patch.game.'core:basic'.sidebar = [{rows}]"));
    let mut tty = Tty::start(folder.write("s.toml", "map = '@'"), "--scenario s.toml --mod m");
    assert!(!tty.sees("Row 1.").sees("look at yourself").screen().contains("Row 30."));
}

#[test]
#[ignore = "needs `cargo xtask examples`"]
fn a_game_has_its_own_opening_sidebar_look_and_end_screen() {
    let folder = Folder::new();
    let mut tty = start(&folder, "game = 'tally:tally'", "tally");
    assert!(!tty.sees("How will you go in?").screen().contains("#@"));
    assert!(!tty.press("1").sees("Scalps 0").screen().contains("Exp"));
    tty.press("\rv").sees("It is worth one scalp.").press("v").press("dddddddd").sees("Scalps 1");
    tty.press(">").sees("You took 1 scalps");
}

#[test]
#[ignore = "needs `cargo xtask examples`"]
fn no_screen_names_a_phial_before_it_is_learnt() {
    let folder = Folder::new();
    let scenario = "map = '@b.'\nlegend.b = 'phials:balm'\nplayer = { hp = 5, max_hp = 30, items = ['phials:balm'] }";
    let mut tty = start(&folder, scenario, "phials");
    for (keys, text) in [
        ("", "Turn 0"),
        ("vd", "You have not tried one"),
        ("vdg", "Turn 2"),
        ("i", "phial ×2"),
        ("a", "drink"),
        ("\x1b", "Inventory"),
        ("\x1b", "o explore"),
        ("t", "Throw what?"),
        ("\x1b", "o explore"),
        ("m", "Messages"),
    ] {
        let screen = tty.press(keys).settles_on(text).screen();
        assert!(!screen.contains("balm") && !screen.contains("mends"), "{screen}");
    }
    folder.json("replay a --html a.html");
    assert!(!String::from_utf8_lossy(&folder.read("a.html")).contains("phial of balm"));
    tty.press(" iau").sees("Turn 3").press("i").sees("phial of balm");
}

#[test]
#[ignore = "needs `cargo xtask examples`"]
fn a_question_has_a_prompt_that_can_be_left_and_that_refuses_what_does_not_fit() {
    let folder = Folder::new();
    let mut tty = start(&folder, "map = '@.'\nencounter = 'genie:genie'\nplayer.gold = 9", "genie");
    tty.sees("one wish").press("5Ad").sees("Ad").press("\x1b").settles_on("one wish");
    tty.press("49\r").sees("1 to 5").press("\x7f3\r").sees("It is done.").sees("Gold 6");
}

#[test]
#[ignore = "needs `cargo xtask examples`"]
fn the_dark_hides_a_monster() {
    let folder = Folder::new();
    let scenario =
        "dark = true\nmap = '#@.....s#'\nlegend.s = { monster = 'skeleton', brain = 'core:idle' }
        player.equipped = ['torches:torch']";
    let mut tty = start(&folder, scenario, "torches");
    assert!(!tty.sees("#@...").screen().to_lowercase().contains("skeleton"));
    tty.press("ddd").sees("@..s");
}

#[test]
#[ignore = "needs `cargo xtask examples`"]
fn only_play_and_a_named_file_keep_a_profile() {
    let folder = Folder::new();
    folder.with_mod(
        "frail",
        "patch.monster.'lamp:lamplighter' = { hp = 1, behaviours = ['core:poisoned'] }",
    );
    let mods = "--mod repo:mods/examples/memorial --mod frail";
    let is_given_a_tonic = |line: &str| {
        folder.json(&format!("{line} {mods}")).to_string().contains("left you a tonic")
    };

    assert!(!is_given_a_tonic("run --turns 1 --profile p.json"));
    assert!(is_given_a_tonic("run --turns 1 --profile p.json"));
    let written = folder.read("p.json");
    folder.json(&format!("sim --seeds 0..2 --profile p.json {mods}"));
    assert_eq!(folder.read("p.json"), written);
    assert!(!is_given_a_tonic("run --turns 1") && !folder.path("home/profile.json").exists());

    Tty::start(&folder, &format!("--seed 1 {mods}"))
        .sees("begin")
        .press("\r.")
        .sees("The end")
        .signal("KILL")
        .fails();
    assert_has(&String::from_utf8_lossy(&folder.read("home/profile.json")), &["has_died"]);
    Tty::start(&folder, &format!("--seed 1 {mods}"))
        .sees("begin")
        .press("\r")
        .sees("Choose a kit")
        .press("7m")
        .sees("left you a tonic");
    assert!(!is_given_a_tonic("run --turns 1"));
}
