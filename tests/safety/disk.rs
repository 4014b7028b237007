//! A disk that fills, in each write in turn.

use super::confined::{LEAST_ROOM, run, script};
use super::damage::{Save, SavedTurn};
use super::kills::drawn;
use super::{BRAWL, sized};
use crate::rig::{Folder, assert_has};
use crate::terminal::tty::Tty;
use shiver_sdk::Dice;
use std::collections::BTreeSet;

fn save(last_turn: usize) -> Save {
    let folder = Folder::new();
    folder.write("s.toml", BRAWL);
    let mut turns = Vec::new();
    for turn in 0..=last_turn {
        let summary = folder.json(&format!("run s.toml --save a --turns {}", turn.min(1)));
        let digest = summary["digest"].as_str().unwrap().to_owned();
        turns.push(SavedTurn { end: folder.read("a").len(), digest });
    }
    Save { turns, bytes: folder.read("a") }
}

#[test]
fn whichever_write_of_a_save_fails_the_player_is_told_and_the_run_goes_on_later() {
    let save = save(sized(3, 12));
    let folder = Folder::new();
    let first = save.turns[0].end;
    assert!(first > LEAST_ROOM, "even the first write is to fail");
    let last = save.turns.len() - 1;
    let edges = save.turns.iter().flat_map(|turn| [turn.end - 1, turn.end]);
    let within = (first..save.bytes.len()).step_by(sized(10_000, 1));
    let mut rooms: BTreeSet<_> = [LEAST_ROOM].into_iter().chain(edges).chain(within).collect();
    rooms.retain(|&room| room < save.bytes.len());
    for &room in &rooms {
        let line = format!("run s.toml --save {room} --turns {last}");
        let output = run(folder.write("s.toml", BRAWL), &format!("--fsize={room}"), &line).output;
        assert_eq!(output.status, 2);
        assert_has(&output.stderr, &[&format!("cannot save to {room}"), "make room"]);
        assert!(folder.read(&room.to_string()) == save.bytes[..room]);

        let left = last - save.turn_within(room).unwrap_or(0);
        folder.json(&format!("run s.toml --save {room} --turns {left}"));
        assert!(folder.read(&room.to_string()) == save.bytes, "with room for {room} bytes");
    }
    println!("{} full disks", rooms.len());
}

#[test]
fn a_snapshot_that_does_not_fit_is_done_without() {
    // After a header this long, one is due at once.
    let folder = Folder::new();
    let keys = ".".repeat(300_000);
    // These make it large.
    let flags: String = (0..1000).map(|n| format!("flags.'core:f{n}' = 1\n")).collect();
    folder
        .write("s.toml", format!("{BRAWL}\nkeys = '{keys}'\n{flags}"))
        .json("run s.toml --turns 0 --save a");
    let start = folder.read("a").len();
    let expected = folder.json("run s.toml --turns 3 --save b");
    assert!(folder.read("b").len() > start + 5_000);
    let limit = format!("--fsize={}", start + 5_000);
    assert_eq!(run(&folder, &limit, "run s.toml --turns 3 --save a --json").json(), expected);
    assert_eq!(folder.json("replay a"), expected);
}

#[test]
fn a_turn_that_could_not_be_saved_is_never_drawn() {
    let save = save(3);
    let folder = Folder::new();
    let script = script(&format!("--fsize={}", save.turns[2].end + 5)).replace(' ', "␣");
    let program = env!("CARGO_BIN_EXE_shiver").replace(' ', "␣");
    let line = format!("-c {script} {program} --scenario s.toml --save a");
    let mut tty = Tty::start_program(folder.write("s.toml", BRAWL), "sh".as_ref(), &line);
    assert_eq!(drawn(tty.sees("x exit").press("..").settles_on("Turn 2")), Some(2));
    assert!(tty.press(".").fails().is_restored());
    assert_has(&tty.screen(), &["cannot save to a"]);
    assert_eq!(folder.json("replay a")["digest"], save.turns[2].digest);
}

#[test]
fn any_other_file_is_replaced_whole_or_not_at_all() {
    let folder = Folder::new();
    let dice = Dice::new(1);
    let noise: Vec<u8> = (0..2 * LEAST_ROOM).map(|_| dice.roll(0..=255) as u8).collect();
    for (line, file) in [("mod install m", "home/mods/m.shiver"), ("mod pack m", "m.shiver")] {
        assert_eq!(folder.with_mod("m", "").write("m/README", "").shiver(line).status, 0);
        let beside = || folder.path(file).parent().unwrap().read_dir().unwrap().count();
        let before = (folder.read(file), beside());
        let limit = format!("--fsize={LEAST_ROOM}");
        let output = run(folder.write("m/README", &noise), &limit, line).output;
        assert_eq!(output.status, 2, "{line}");
        assert_has(&output.stderr, &["cannot write", file]);
        assert!((folder.read(file), beside()) == before, "{line}");
    }
}

#[test]
fn with_no_room_at_all_no_mod_is_blamed() {
    let output = run(&Folder::new(), "--fsize=0", "run --turns 1").output;
    assert_eq!(output.status, 2);
    assert_has(&output.stderr, &["cannot be given its memory", "ulimit"]);
}
