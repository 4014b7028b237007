//! Playing in a terminal.

mod controls;
mod displays;
mod keyboards;
mod mechanisms;
mod mods;
mod picture;
mod screens;
pub mod tty;
mod viewer;
mod watching;

use crate::rig::{Folder, assert_has};
use tty::Tty;

const CRYPT: &str = "map = '''
##############
#@..........s#
##############'''
legend.s = 'core:skeleton'
player.items = ['lamp:tonic']";

fn in_the_crypt(folder: &Folder) -> Tty {
    let mut tty = Tty::start(folder.write("s.toml", CRYPT), "play --scenario s.toml --save a");
    tty.sees("x exit");
    tty
}

#[test]
fn killed_after_the_skeleton_shivers_it_resumes_on_the_same_turn() {
    let folder = Folder::new();
    let mut tty = in_the_crypt(&folder);
    assert!(!tty.press("dd").sees("Turn 2").screen().contains("shivers"));
    tty.press("d").sees("Skeleton shivers to its bones.").press("\x1b[C").sees("Turn 4");
    tty.signal("KILL").fails();
    let killed = folder.json("replay a");
    assert_eq!(killed, folder.json("run s.toml --keys dddd"));

    let mut tty = Tty::start(&folder, "--save a");
    tty.sees("Turn 4").sees("#....@.....s.").sees("Skeleton shivers to its bones.");
    assert_eq!(folder.json("replay a"), killed);
    tty.press("dxx").succeeds();
    assert_eq!(folder.json("replay a"), folder.json("run s.toml --keys ddddd"));
}

#[test]
fn starting_the_program_resumes_each_games_own_run() {
    let folder = Folder::new();
    Tty::start(&folder, "--seed 3")
        .sees("lighthouse")
        .press("..")
        .sees("Turn 2")
        .signal("KILL")
        .fails();
    Tty::start(&folder, "--game classic").sees("Turn 0").press(".xx").succeeds();
    Tty::start(&folder, "").sees("The field").sees("Turn 1").press("xx").succeeds();
    Tty::start(&folder, "--game lamp").sees("Turn 2").press("xx").succeeds();
    Tty::start(&folder, "--new").sees("Turn 0").press("xx").succeeds();
    let first = folder.json("replay home/saves/lamp.lamp/0001.journal");
    assert_eq!(first, folder.json("run --seed 3 --keys .."), "and --new kept the old recording");
}

#[test]
fn the_shell_is_left_usable() {
    let ways: [fn(&mut Tty) -> &mut Tty; 4] = [
        |tty| tty.press("xx"),
        |tty| tty.press("\x03"),
        |tty| tty.signal("TERM"),
        |tty| tty.signal("HUP"),
    ];
    for leave in ways {
        let folder = Folder::new();
        let mut tty = in_the_crypt(&folder);
        assert!(!tty.is_restored());
        assert!(leave(&mut tty).succeeds().is_restored());
        assert_has(&tty.screen(), &["is saved in a"]);
    }
}

#[test]
fn look_help_and_the_inventory_stack_over_the_map() {
    let folder = Folder::new();
    let mut tty = in_the_crypt(&folder);
    tty.press("ddd").sees("shivering").press("v").sees("Somebody's bones").sees("85% to hit");
    tty.press("v?").sees("rest until healed").press(" i").sees("a  tonic").press("a").sees("drink");
    tty.press("u").sees("You are not hurt.");
    tty.resize(30, 8).sees("too small").resize(120, 40).sees("#...@.......s");
    assert_eq!(folder.json("replay a"), folder.json("run s.toml --keys ddd"));
}

#[test]
fn a_step_sends_only_the_cells_that_changed() {
    let folder = Folder::new();
    let mut tty = Tty::start(&folder, "--game classic");
    let first_frame = tty.settles_on("x exit").received;
    let step = tty.press("d").draws().sees("Turn 1").received - first_frame;
    assert!(step < 300 && first_frame > 3 * step, "{step} bytes, after {first_frame}");
}

#[test]
fn death_ends_a_run_and_in_classic_starts_the_next() {
    let folder = Folder::new();
    folder.write("s.toml", "map = '@B'\nlegend.B = 'lamp:brute'\nplayer.hp = 1");
    let mut tty = Tty::start(&folder, "--scenario s.toml --save a");
    tty.sees("Turn 0").press("..").sees("The end").sees("killed by a brute").press("x").succeeds();
    assert_eq!(folder.json("replay a")["outcome"], "dead");

    folder.write("s.toml", "game = 'classic'\nmap = '@e'\nlegend.e = 'enemy'\nplayer.hp = 2");
    let mut tty = Tty::start(&folder, "--scenario s.toml");
    tty.sees("Turn 0")
        .press(".")
        .sees("Turn 1")
        .press(".\r")
        .sees("this is a new one")
        .sees("Turn 0");
    assert_eq!(folder.json("replay home/saves/scenarios/0001.journal")["outcome"], "dead");
}

#[test]
fn installed_mods_and_their_settings_meters_and_commands_are_in_play() {
    let folder = Folder::new();
    let data = "id = 'magic'\nversion = '1.0.0'
        setting.school = { default = 'fire', choices = ['fire', 'frost'] }
        stat.mana = { max = 9, default = 7 }
        meter.mana.stat = 'mana'
        ability.spark.cost.mana = 2
        command.spark = { name = 'strike a spark', ability = 'spark', key = 'p' }
        command.doze = { ability = 'spark', key = 'r' }";
    folder.write("home/mods/magic/mod.toml", data);
    let mut tty = Tty::start(&folder, "--game classic");
    tty.sees("Mana").sees("7/9").sees("cannot have the key `r`").press("p").sees("5/9");
    tty.press("?").sees("p  strike a spark").press(" \r").sees("Commands").sees("doze");
    tty.signal("TERM").succeeds();

    folder.write("home/settings.toml", "[settings]\n'magic:school' = 'frist'");
    std::fs::remove_dir_all(folder.path("home/saves")).unwrap();
    let mut tty = Tty::start(&folder, "");
    tty.sees("Past runs")
        .sees("`magic:school` in your settings has no effect")
        .press("x")
        .succeeds();
}

#[test]
fn wide_and_control_characters_keep_the_columns_aligned() {
    let folder = Folder::new();
    let name = "狼e\\u0301\\u001b[2J狼狼狼狼狼狼狼狼狼狼狼狼狼狼狼狼";
    folder.with_mod("m", &format!("patch.monster.'core:skeleton'.name = \"{name}\""));
    let mut tty = Tty::start(folder.write("s.toml", CRYPT), "--scenario s.toml --mod m");
    tty.sees("Turn 0").press("ddd").sees("狼e\u{301}").sees("[2J狼").sees("shivering");
    assert_has(&tty.screen(), &["#...@.......s", "Turn 3"]);
    assert!((0..24).all(|row| !tty.parser.screen().row_wrapped(row)));
}

#[test]
fn an_encounter_wraps_and_scrolls_and_its_result_says_what_changed() {
    let folder = Folder::new();
    let text: String = (1..=300).map(|n| format!("word{n} ")).collect();
    let pay =
        "{ id = 'pay', text = 'Pay.', results = [{ text = 'He nods.', effect = 'gold -= 2' }] }";
    let fly = "{ id = 'fly', text = 'Fly.', prereq = 'false', unavailable = 'you have no wings' }";
    folder.with_mod(
        "m",
        &format!("encounter.ferry = {{ text = '{text}', options = [{fly}, {pay}] }}"),
    );
    folder.write("s.toml", "map = '@.'\nencounter = 'ferry'\nplayer.gold = 5");
    let mut tty = Tty::start(&folder, "--scenario s.toml --mod m");
    tty.sees("Ferry").sees("word1 word2").sees("Space for more").sees("› 2 Pay.").sees("Gold 5");
    tty.sees("1 Fly. (you have no wings)").press(&" ".repeat(9)).sees("word300 ").sees("› 2 Pay.");
    tty.press("2").sees("He nods.").sees("-2 gold").sees("Gold 3").press("d").sees("Turn 1");
}
