//! Tallow can be played and won, and its being bundled changes nothing for anyone else.

use crate::rig::{Folder, assert_has, files_in, repository};
use serde_json::json;

#[test]
fn its_scenarios_pass_and_a_check_finds_nothing() {
    let folder = Folder::new();
    let scenarios = files_in(&repository("mods/tallow/tests"), "toml");
    assert_eq!(folder.json("mod test repo:mods/tallow")["passed"], scenarios.len());
    assert_eq!(folder.json("mod check repo:mods/tallow")["problems"], json!([]));
}

#[test]
fn a_whole_run_ends_without_a_fault_and_can_be_resumed_and_verified() {
    let folder = Folder::new();
    let run = "run --game tallow --bot prowler --seed 1";
    let unbroken = folder.json(run);
    assert_ne!(unbroken["outcome"], "playing");
    assert_eq!(unbroken["faults"], json!([]));
    folder.json(&format!("{run} --turns 150 --save a"));
    assert_eq!(folder.json("run --bot prowler --save a")["digest"], unbroken["digest"]);
    assert_eq!(folder.shiver("replay a --verify").status, 0);
}

#[test]
fn a_bare_name_is_tallows_only_if_it_is_nobody_elses() {
    let folder = Folder::new();
    folder.write("s.toml", "map = '@..w'\nlegend.w = 'wight'\nturns = 0");
    assert_eq!(folder.json("run s.toml")["actors"][0]["kind"], "tallow:wight");

    let data = "monster.wight = { glyph = 'w', hp = 1, brain = 'core:idle' }
        game.tallow = { extends = 'core:basic', levels = ['cell'] }
        level.cell.map = '@>'";
    folder.with_mod("m", data).write(
        "m/scripts/main.lua",
        "shiver.bot('prowler').on_bot_turn = function() print('mine') end",
    );
    assert_eq!(folder.json("run s.toml --mod m")["actors"][0]["kind"], "m:wight");
    assert_eq!(folder.json("run --mod m --game tallow --turns 0")["level"], "m:cell");
    assert_has(
        &folder.shiver("run --mod m --game tallow --bot prowler --turns 1").stdout,
        &["m:tallow"],
    );
}

#[test]
fn its_things_are_listed_only_in_its_own_game() {
    let folder = Folder::new();
    let script = "shiver.behaviour('list').on_event = function(_, cx) print(table.concat(cx:definitions('monster'), ' ')) end";
    folder.with_mod("m", "behaviours = ['list']").write("m/scripts/main.lua", script);
    let listed = |game: &str| {
        folder.shiver(&format!("run --mod m --game {game} --bot idle --turns 1")).stderr
    };
    assert_has(&listed("tallow"), &["tallow:wight", "lamp:hound"]);
    let in_the_lamp = listed("lamp");
    assert!(
        in_the_lamp.contains("lamp:hound") && !in_the_lamp.contains("tallow:"),
        "{in_the_lamp}"
    );
}

#[test]
fn the_interpreter_is_not_compiled_for_other_games() {
    let folder = Folder::new();
    let cache = folder.path("cache");
    let count_compiled = || walkdir::WalkDir::new(&cache).into_iter().count();
    let library = shiver::unstable::loader::load_library(&[], Some(&cache)).unwrap();
    let at_launch = count_compiled();

    let request = shiver::unstable::game::Request { seed: Some(1), ..Default::default() };
    let mut run = crate::rig::Run(request.open(&library, &shiver::unstable::disk::Disk).unwrap());
    run.play_with_bot("tactician", 200);
    assert_eq!(count_compiled(), at_launch);

    assert!(library.mods.has(&"tallow:wight".into(), shiver_sdk::abi::Role::Brain));
    assert!(count_compiled() > at_launch);
}

#[test]
#[cfg(unix)]
fn it_opens_with_its_scroll_and_then_the_choice_of_a_calling() {
    let folder = Folder::new();
    let mut tty = crate::terminal::tty::Tty::start(&folder, "--game tallow --seed 1");
    tty.sees("Josiah Crake").press("\r").sees("cutpurse").press("1");
    // No box lists what the calling has given.
    tty.sees("Debt").sees("o explore").sees("(peaceful)");
}

#[test]
#[cfg(unix)]
fn exploring_goes_on_past_a_sleeper_that_was_already_in_view() {
    let folder = Folder::new();
    let sleeper = "{ monster = 'm:sleeper', asleep = true }";
    folder.with_mod(
        "m",
        "monster.sleeper = { glyph = 's', hp = 1, alertness = 0, brain = 'core:idle' }",
    );
    folder
        .write("s.toml", format!("mods = ['m']\nmap = 's..@.............'\nlegend.s = {sleeper}"));
    crate::terminal::tty::Tty::start(&folder, "--scenario s.toml")
        .sees("asleep")
        .press("o")
        .sees("You have seen all");
}

#[test]
fn an_encounter_does_not_list_a_stat_that_is_only_bookkeeping() {
    let folder = Folder::new();
    let data = "stat.visits.unlisted = true
        encounter.inn = { text = 'An inn.', options = [{ id = 'stay', text = 'Stay.', results = [{ effect = 'visits += 1; gold += 2' }] }] }";
    let shown =
        folder.with_mod("m", data).shiver("encounter play inn --mod m --choose stay").stdout;
    assert_has(&shown, &["(+2 gold)"]);
}

#[test]
#[cfg(unix)]
fn a_second_enter_in_the_shop_buys_the_same_again() {
    let folder = Folder::new();
    let player = "player = { gold = 500, items = ['tallow:amber_brooch'] }";
    folder.write(
        "s.toml",
        format!("game = 'tallow'\nmap = '@'\nencounter = 'tallow:dealer'\n{player}"),
    );
    let mut tty = crate::terminal::tty::Tty::start(&folder, "--scenario s.toml");
    tty.sees("Buy: candle").press("2").sees("(you have 1)").press("\r").sees("(you have 2)");
}
