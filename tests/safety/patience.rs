//! Long work says what it is doing, and Ctrl-C keeps what it has done.

use super::BRAWL;
use super::module::Module;
use crate::rig::{Folder, assert_has};
use crate::terminal::tty::Tty;

const CTRL_C: &str = "\x03";

#[test]
fn a_slow_mod_is_named_and_the_player_can_leave() {
    let folder = Folder::new();
    // Together, its monsters stay just under the limit on a turn's fuel.
    let dawdle = "(loop (br_if 0 (i32.lt_u
        (local.tee $n (i32.add (local.get $n) (i32.const 1))) (i32.const 1000000))))";
    Module::default().running("on_monster_turn", dawdle).install(&folder, "");
    let scenario =
        "game = 'lamp'\nmap = '@#mmmmmmmmmmmm'\nlegend.m = { monster = 'it', asleep = false }
        player = { hp = 1, max_hp = 100000 }";
    let mut tty =
        Tty::start(folder.write("s.toml", scenario), "--scenario s.toml --mod m --save a");
    tty.sees("Turn 0").press(".").sees("Turn 1");
    tty.press("r").sees("Waiting for the mod `m`").sees("Ctrl-C leaves");
    assert!(tty.press(CTRL_C).succeeds().is_restored());
    assert_has(&tty.screen(), &["You left"]);

    let resumed = folder.json("run --save a --mod m --turns 1");
    assert!((3..500).contains(&resumed["turn"].as_u64().unwrap()), "{}", resumed["turn"]);
    assert!(resumed["faults"][0].is_null());
}

#[test]
fn compiling_is_shown() {
    let folder = Folder::new();
    // It has never been compiled, and it takes long enough for a line to be drawn.
    let unique = format!(
        "(func (drop (i64.const {})))",
        std::time::UNIX_EPOCH.elapsed().unwrap().as_micros()
    );
    let bulk = format!("(func (param i32) {})", "loop local.get 0 br_if 0 end ".repeat(300));
    Module::default()
        .item(&unique)
        .item(&bulk.repeat(8))
        .running("on_monster_turn", "")
        .install(&folder, "");
    let mut tty = Tty::start(&folder, "run --mod m --turns 0");
    assert!(!tty.sees("Compiling the mod `m`").succeeds().screen().contains("Compiling"));
}

#[test]
fn an_interrupted_sweep_reports_on_the_seeds_that_it_played() {
    let folder = Folder::new();
    let mut tty = Tty::start(&folder, "sim --game classic --turns 5 --seeds 7..900000");
    let screen = tty.sees("Playing 899993 seeds").press(CTRL_C).fails().screen();
    let (_, rest) = screen.split_once("To play the rest, use --seeds ").unwrap();
    let next: u64 = rest.split_once("..900000").unwrap().0.parse().unwrap();
    assert!(next > 7);
    assert_has(&screen, &["No faults"]);
}

#[test]
fn an_interrupted_hunt_reports_what_it_found() {
    let folder = Folder::new();
    Module::default().running("on_monster_turn", "unreachable").install(&folder, "");
    let mut tty = Tty::start(&folder, "hunt --mod m --out found --seconds 3000 --seeds 0..1000000");
    let screen = tty.sees("1 finding").press(CTRL_C).fails().screen();
    assert_has(&screen, &["to reproduce: shiver run", "Interrupted"]);
}

#[test]
fn an_interrupted_verify_is_no_pass_and_an_interrupted_export_keeps_its_turns() {
    let folder = Folder::new();
    folder.write("s.toml", BRAWL).json("run s.toml --turns 8000 --save a");

    let mut tty = Tty::start(&folder, "replay a --verify");
    let screen = tty.sees("Verifying a").press(CTRL_C).fails().screen();
    assert_has(&screen, &["Interrupted. Nothing after turn"]);

    let mut tty = Tty::start(&folder, "replay a --html a.html");
    let screen = tty.sees("Exporting a").press(CTRL_C).fails().screen();
    assert!(screen.contains("Wrote a.html: up to turn") && !screen.contains("8000"), "{screen}");
    assert!(folder.read("a.html").trim_ascii_end().ends_with(b"</html>"));
}
