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
    tty.sees("Skeleton #2 (core:skeleton), turn 4").sees("It saw you at (5, 1), with 30 hp.");
    tty.sees("The skeleton #2 chose to move west. It thought “hunting”.")
        .sees(" fuel.")
        .sees("has_shivered: true, last_seen: { x: 5, y: 1 }");
    tty.press("a").sees("turn 3").sees("chose to wait and say “Skeleton shivers to its bones.”");
}

#[test]
fn a_bookmark_shows_what_took_no_turn_before_it_and_nothing_after_it() {
    let folder = Folder::new();
    let mut tty = in_the_crypt(&folder);
    tty.press("d`set gold 71\r`start beggar\r").sees("Give a coin");
    tty.press("!asked\r").sees("The file to send is");
    tty.press("1").sees("Gold 70").press("\x1b`set gold 5\r").sees("Gold 5");
    tty.press("!poor\r").sees("Gold 5").press("`set gold 33\rd").sees("Turn 2");
    tty.press("xx").succeeds();

    let mut tty = Tty::start(&folder, "replay a");
    tty.sees("Bookmark: poor").sees("Gold 5").sees("1/2");
    tty.press("b").sees("Bookmark: asked").sees("Gold 71").sees("Options: “Give a coin");
    tty.press("i").sees("next monster").press("i").settles_on("? help").sees("Gold 71");
    tty.press("g1\r").sees("Gold 0").sees("Press b for a bookmark");
    tty.press("b").sees("Gold 71").press("t").sees("A beggar").signal("KILL").fails();
    assert_eq!(folder.json("replay a-turn-1.journal")["player"]["gold"], 71);
}

#[test]
fn a_panel_is_as_wide_as_the_columns_of_its_title() {
    let width_with_title = |title: &str| {
        let folder = Folder::new();
        folder.with_mod("m", &format!("item.it = {{ name = '{title}', glyph = '(' }}"));
        folder.write("s.toml", "map = '@.'\nplayer.items = ['m:it']");
        let mut tty = Tty::start(&folder, "play --scenario s.toml --mod m");
        tty.sees("x exit").press("ia").settles_on("rop");
        let rows = tty.rows();
        let bottom = rows.iter().find(|row| row.contains('─') && row.contains(['╰', '└']));
        bottom.unwrap().matches('─').count()
    };
    let plain_width = width_with_title(&"e".repeat(50));
    assert!(plain_width > 50);
    assert_eq!(width_with_title(&"é".repeat(50)), plain_width);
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
        .sees("had a fault (trap)")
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
