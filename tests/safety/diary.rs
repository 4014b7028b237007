//! A game in Lua that writes to the profile on every turn, under kills and full disks.

use super::confined::run;
use super::kills::drawn;
use super::sized;
use crate::rig::{Folder, assert_has};
use crate::terminal::tty::Tty;
use shiver_sdk::Dice;
use std::time::Duration;

const DATA: &str = "monster.clerk = { glyph = 'c', hp = 5, brain = 'clerk' }
    level.hall = { map = '''\n@.....\n.....c''', legend.c = 'clerk' }
    game.it = { extends = 'core:basic', levels = ['hall'] }";

/// The clerk counts its turns in its own memory, and adds each count to the profile.
const SCRIPT: &str = "shiver.monster('clerk').on_monster_turn = function(self, turn)
      if not self.count then print(table.concat(turn:load('profile', 'counts') or {}, ' ')) end
      self.count = (self.count or 0) + 1
      turn:add_to_profile('counts', self.count)
      return turn:wander()
    end";

const GAME: &str = "--mod m --game it --seed 1";
const PROFILE: &str = "home/profile.json";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.with_mod("m", DATA).write("m/scripts/main.lua", SCRIPT);
    folder
}

fn run_line(turns: usize) -> String {
    format!("run {GAME} --save a --profile {PROFILE} --turns {turns}")
}

/// Plays one more turn, which must leave the run as an unbroken one, and each count in the profile once.
#[track_caller]
fn check_nothing_is_lost(folder: &Folder) {
    let resumed = folder.json(&run_line(1));
    let turns = resumed["turn"].as_u64().unwrap();
    assert_eq!(resumed["digest"], folder.json(&format!("run {GAME} --turns {turns}"))["digest"]);
    let counts: Vec<String> = (1..=turns).map(|count| count.to_string()).collect();
    let next_run = folder.shiver(&format!("run {GAME} --profile {PROFILE} --turns 1"));
    assert_eq!(next_run.stderr.trim_end(), format!("[m:clerk] {}", counts.join(" ")));
}

#[test]
fn kills_lose_no_turn_and_no_write() {
    let dice = Dice::new(1);
    let (mut kills, mut in_play) = (0, 0);
    for _ in 0..sized(1, 100) {
        let folder = folder();
        let mut saved = folder.json(&run_line(0))["turn"].as_u64().unwrap() as usize;
        for _ in 0..sized(5, 10) {
            let mut tty = Tty::start(&folder, "--mod m --save a");
            tty.sees("x exit").press(&".".repeat(1000));
            std::thread::sleep(Duration::from_micros(dice.roll(0..=20_000) as u64));
            tty.signal("KILL").fails();
            let turn = folder.json("replay a")["turn"].as_u64().unwrap() as usize;
            assert!(Some(turn) >= drawn(&tty), "{turn} is saved of\n{}", tty.screen());
            kills += 1;
            in_play += usize::from(turn > saved);
            saved = turn;
        }
        check_nothing_is_lost(&folder);
    }
    println!("{kills} kills with Lua and a profile: {in_play} after new turns");
}

#[test]
fn a_full_disk_loses_no_write() {
    let turns = sized(2, 6);
    let size_after = |turns| {
        let folder = folder();
        folder.json(&run_line(turns));
        folder.read("a").len()
    };
    // The number by which the profile knows a run is random, so the sizes vary by a few bytes.
    let rooms = (size_after(0)..size_after(turns) - 10).step_by(sized(150, 1));
    let count = rooms.len();
    for room in rooms {
        let folder = folder();
        let output = run(&folder, &format!("--fsize={room}"), &run_line(turns)).output;
        assert_has(&output.stderr, &["cannot save to a"]);
        check_nothing_is_lost(&folder);
    }
    println!("{count} full disks with Lua and a profile");
}

#[test]
fn a_profile_that_does_not_fit_is_kept_and_brought_up_to_date_later() {
    let folder = folder();
    let piece = "A".repeat(2 << 20);
    let large =
        format!(r#"{{"format": 1, "mods": {{"other": {{"pieces": {{"a": "{piece}"}}}}}}}}"#);
    let output = run(folder.write(PROFILE, &large), "--fsize=1000000", &run_line(3)).output;
    assert_has(&output.stderr, &["the profile is not updated"]);
    assert!(folder.read(PROFILE) == large.as_bytes());
    check_nothing_is_lost(&folder);
}
