//! Watching a recording, and reporting from the game.

use super::tty::Tty;
use super::{CRYPT, in_the_crypt};
use crate::rig::Folder;
use crate::sandbox::{WAITING, module};

#[test]
fn a_report_opens_at_its_bookmark_where_a_monster_can_be_inspected() {
    let folder = Folder::new();
    let mut tty = in_the_crypt(&folder);
    tty.press("dddd!it walkz\x7fs oddly\r").sees("The file to send is").press("dxx").succeeds();
    assert_eq!(
        folder.json("replay a"),
        folder.json("run s.toml --keys ddddd"),
        "the run is unchanged"
    );

    let mut tty = Tty::start(&folder, "replay home/reports/core-0-turn-4.journal");
    tty.sees("4/4, the player's sight").sees("Bookmark: it walks oddly").press("i");
    tty.sees("core:skeleton #2, turn 4").sees("saw: the player (core:player, 30 hp) at (5, 1)");
    tty.sees("did: move west (hunting)")
        .sees("fuel: ")
        .sees("has_shivered: true, last_seen: { x: 5, y: 1 }");
    tty.press("a").sees("turn 3").sees("Skeleton shivers to its bones.\" (shivering)");
}

#[test]
fn it_steps_plays_jumps_and_switches_sight_with_no_mod_present() {
    let folder = Folder::new();
    folder.with_mod("m", "monster.it = { glyph = 'M', hp = 1, brain = 'it', asleep = true, alertness = 100, sight = 2 }");
    folder.write("m/mod.wasm", module(&WAITING.replace("i64.const 0", "unreachable")));
    folder.write("s.toml", "map = '@......M#.>'\nlegend.M = 'it'\nplayer.sight = 3");
    folder.json("run s.toml --mod m --keys ddddd --turns 12 --save a");
    let mut tty = Tty::start(&folder, "replay a");
    assert!(!tty.sees("0/12, the player's sight").screen().contains('M'));
    tty.press("v")
        .sees("everything")
        .sees("@......M#.>")
        .press("ddd")
        .sees("3/12")
        .sees("...@...M");
    tty.press("\x1b[D")
        .sees("2/12")
        .press("g10\r")
        .sees("10/12")
        .press("f")
        .sees("6/12")
        .sees("crashed on turn 6");
    tty.press("v")
        .sees("the sight of #2")
        .press("i")
        .sees("did: fault (trap)")
        .sees("`m` was not run again");
    assert!(tty.press("i++ ").sees("12/12").press("x").succeeds().is_restored());
}

#[test]
fn taking_over_plays_on_into_a_new_file() {
    let folder = Folder::new();
    folder.write("s.toml", CRYPT).json("run s.toml --keys dddddd --save a.journal");
    let before = folder.read("a.journal");
    let mut tty = Tty::start(&folder, "replay a.journal --turn 2");
    tty.sees("2/6").press("t").sees("o explore").press("a").sees("Turn 3").press("xx").succeeds();
    assert_eq!(folder.json("replay a-turn-2.journal"), folder.json("run s.toml --keys dda"));
    assert!(folder.read("a.journal") == before);
}

#[test]
fn the_arena_is_watched_on_a_clock() {
    let folder = Folder::new();
    let mut tty = Tty::start(&folder, "arena lamplighter␣vs␣skeleton --watch");
    tty.sees("everything").press("++++").sees("The skeleton dies.").press("x").succeeds();
}
