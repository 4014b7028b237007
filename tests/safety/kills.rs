//! The real program, killed at any instant while a key is held down.

use super::{BRAWL, is_long, sized};
use crate::rig::{Folder, Stage};
use crate::terminal::tty::Tty;
use shiver::Action;
use shiver::unstable::disk::Disk;
use shiver::unstable::journal::Journal;
use shiver_sdk::Dice;
use std::time::Duration;

/// The turn that is on the screen.
pub fn drawn(tty: &Tty) -> Option<usize> {
    tty.screen().split_once("Turn ")?.1.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

#[test]
fn every_turn_that_was_drawn_is_there_and_the_run_goes_on() {
    let dice = Dice::new(1);
    let mut unbroken = Stage::default().open(BRAWL);
    let mut digests = vec![unbroken.world().digest()];
    let mut kills = 0;
    let mut in_play = 0;
    let mut torn = 0;
    for round in 0..sized(3, 100) {
        // With a cache of its own, it is also killed as it compiles.
        let is_cold = is_long() && round % 25 == 0;
        let folder = if is_cold { Folder::with_own_cache() } else { Folder::new() };
        let mut saved = None;
        for _ in 0..10 {
            let mut tty = Tty::start(folder.write("s.toml", BRAWL), "--scenario s.toml --save a");
            if !is_cold && dice.chance(70) {
                tty.sees("x exit");
            }
            tty.press(&".".repeat(1000));
            let most = if is_cold { 900_000 } else { 50_000 };
            std::thread::sleep(Duration::from_micros(dice.roll(0..=most) as u64));
            tty.signal("KILL").fails();

            let recording = Journal::open(&Disk, &folder.path("a")).unwrap().recording;
            let turn = recording.as_ref().map(|recording| recording.world.turn as usize);
            assert!(turn >= drawn(&tty).max(saved), "{turn:?} is saved of\n{}", tty.screen());
            if let Some((recording, turn)) = recording.zip(turn) {
                while digests.len() <= turn {
                    unbroken.act(Action::Wait);
                    digests.push(unbroken.world().digest());
                }
                assert_eq!(recording.world.digest(), digests[turn]);
                torn += usize::from(recording.is_torn);
            }
            kills += 1;
            in_play += usize::from(turn > saved);
            saved = turn;
        }
        let resumed = folder.json("run s.toml --save a --turns 1");
        assert_eq!(resumed["turn"], saved.unwrap_or(0) + 1);
    }
    assert!(in_play > 0);
    println!("{kills} kills: {in_play} after new turns, {torn} left a torn record");
}
