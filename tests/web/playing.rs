//! Playing through the socket, and what comes back.

use super::CRYPT;
use super::served::Served;
use crate::rig::{Folder, assert_has};
use crate::terminal::tty::Tty;
use serde_json::json;

#[test]
fn the_same_keys_give_the_same_digest_in_the_browser_the_terminal_and_run() {
    let folder = Folder::new();
    let keys = "aaww.....aa\t\t\tsD..";
    let game = "--game classic --seed 7";
    folder.write("s.toml", "").write("home/settings.toml", "hints = false");
    Served::start(&folder, &format!("{game} --save browser")).tab().press(keys);
    Tty::start(&folder, &format!("{game} --save tty"))
        .sees("Turn 0")
        .press(keys)
        .press("xx")
        .succeeds();
    let mut run = std::process::Command::new(env!("CARGO_BIN_EXE_shiver"));
    run.args(["run", "--save", "run", "--keys", keys]).args(game.split(' '));
    let ran = run.current_dir(folder.path("")).env("SHIVER_HOME", folder.path("home")).output();
    assert!(ran.unwrap().status.success());

    let summary = folder.json("replay run");
    assert!(summary["turn"].as_u64().unwrap() > 12);
    assert_eq!(folder.json("replay browser"), summary);
    assert_eq!(folder.json("replay tty"), summary);
}

#[test]
fn a_run_moves_between_the_terminal_and_the_browser() {
    let folder = Folder::new();
    Tty::start(&folder, "--game classic --seed 3").sees("Turn 0").press("aaxx").succeeds();
    let mut served = Served::start(&folder, "--game classic");
    assert_eq!(served.tab().press("ww").frame["turn"], 4);
    assert_has(&served.interrupt(), &["Turn 4 of seed 3 is saved"]);
    Tty::start(&folder, "--game classic").sees("Turn 4");
}

#[test]
fn a_second_tab_takes_the_game_and_the_firsts_keys_no_longer_count() {
    let folder = Folder::new();
    let served = Served::start(folder.write("s.toml", CRYPT), "--scenario s.toml --save a");
    let mut first = served.tab();
    first.press("d");
    let mut second = served.tab();
    assert_eq!(first.closing_after(r#"{"key":"d"}"#), 4000);
    assert_eq!(second.press("d").frame["turn"], 2);
    assert_eq!(folder.json("replay a"), folder.json("run s.toml --keys dd"));
}

#[test]
fn a_cells_classes_name_what_is_there() {
    let folder = Folder::new();
    folder.with_mod("m", "item.gem.glyph = '*'").write(
        "s.toml",
        "mods = ['m']\nmap = '#*@+s#.'\nlegend = { '*' = 'm:gem', s = { monster = 'core:skeleton', hp = 2, brain = 'core:idle' } }",
    );
    let served = Served::start(&folder, "--scenario s.toml");
    let mut tab = served.tab();
    assert_eq!(tab.classes(0, 0), "tile tile-core-wall on-core-wall opaque");
    assert_eq!(tab.classes(1, 0), "item item-m-gem on-core-floor");
    assert_eq!(tab.classes(2, 0), "actor actor-core-player on-core-floor player");
    assert_eq!(tab.classes(4, 0), "unknown");
    assert_eq!(tab.press("d").classes(4, 0), "actor actor-core-skeleton on-core-floor wounded");
    assert_eq!(tab.press("+").classes(4, 0), "tile tile-core-floor on-core-floor remembered");
    assert_eq!(tab.frame["classes"], "game-core-basic level-scenario");
}

#[test]
fn worlds_that_differ_only_in_secrets_send_the_same_messages() {
    let secrets = "
        item.gem.glyph = '*'
        item.cursed_gem = { extends = 'gem', name = 'gem' }
        tile.secret_door = { extends = 'core:wall', name = 'wall' }
        tile.pit = { extends = 'core:floor', name = 'floor' }
        monster.lurker = { glyph = 'l', hp = 5, brain = 'core:idle' }";
    let legend = "[legend]
        '*' = 'm:gem'
        '!' = 'm:cursed_gem'
        S = 'm:secret_door'
        p = 'm:pit'
        '~' = 'core:deep_water'
        l = 'm:lurker'
        h = { monster = 'm:lurker', hidden = true }";
    let messages = |map: &str| {
        let folder = Folder::new();
        folder.with_mod("m", secrets);
        folder.write("s.toml", format!("mods = ['m']\nmap = '''\n{map}'''\n{legend}"));
        let served = Served::start(&folder, "--scenario s.toml");
        let mut tab = served.tab();
        tab.press("d.");
        for x in 0..12 {
            tab.send(json!({ "hover": [x, 1] }));
        }
        tab.press("v\t\t");
        tab.received
    };
    let plain = messages("############\n#@..*..#...#\n############");
    assert_eq!(plain, messages("###S#####~##\n#@.p!.h#l*~#\n############"));
    assert_ne!(plain, messages("############\n#@..*.l#...#\n############"));
}

#[test]
fn a_games_clock_runs_with_no_key() {
    let folder = Folder::new();
    folder.with_mod(
        "m",
        "setting.tick.default = 10
        level.room.map = '@.'
        game.show = { extends = 'core:basic', levels = ['room'], clock = 'tick' }",
    );
    let served = Served::start(&folder, "--mod m --game show");
    let mut tab = served.tab();
    while tab.frame["turn"] != 3 {
        tab.read().unwrap();
    }
    assert_eq!(tab.frame["heard"], 1);
}
