//! Many turns of every game with every mod, beside the same runs stopped and resumed at random.

use super::confined::memory;
use super::{is_long, sized};
use crate::rig::{Folder, Run, cache, files_in, repository};
use shiver::unstable::disk::Disk;
use shiver::unstable::game::{Library, Request};
use shiver::unstable::journal::Recording;
use shiver::unstable::loader::load_library;
use shiver_sdk::Dice;
use std::path::PathBuf;

const STURDY: &str = "patch.monster.'lamp:lamplighter'.hp = 1000000";
const PLAYERS: [(&str, &str); 6] = [
    ("lamp", "random"),
    ("lamp", "brawler"),
    ("lamp", "tactician"),
    ("classic", "random"),
    ("classic", "brawler"),
    ("gauntlet", "idle"),
];

/// Plays one run both ways, and returns its turns and how often it was resumed.
fn play(library: &Library, (game, bot): (&str, &str), seed: u64, most: u32) -> (u32, u32) {
    let (folder, dice) = (Folder::new(), Dice::new(seed));
    let (path, place) = (folder.path("a"), format!("{game} by {bot}, seed {seed}"));
    let open = |save| {
        let request = Request { game: Some(game), seed: Some(seed), save, ..Request::default() };
        Run(request.open(library, &Disk).unwrap())
    };
    let (mut unbroken, mut sittings) = (open(None), 0);
    while !unbroken.world().is_over() && unbroken.world().turn < most {
        let longest = *dice.pick(&[3, 30, 30.max(most / 10)]).unwrap();
        let turns = dice.roll(1..=longest as i32) as u32;
        let resumed = open(Some(&path)).bot(bot, turns).0.summary();
        assert!(resumed == unbroken.bot(bot, turns).0.summary(), "{place}, turn {}", resumed.turn);
        sittings += 1;
    }
    // From its first record, so that no snapshot stands in for the events.
    let mut recording = Recording::open(&Disk, &path, Some(0)).unwrap();
    while recording.advance(|_, _, _| {}).unwrap() {}
    assert_eq!(recording.world.digest(), unbroken.world().digest(), "{place}");
    assert_eq!(unbroken.faults(), [""; 0], "{place}");
    (unbroken.world().turn, sittings)
}

#[test]
#[ignore = "needs `cargo xtask examples`"]
fn no_panic_no_drift_and_no_growth() {
    let manifests = files_in(&repository("mods/examples"), "toml");
    let examples = manifests.iter().filter(|it| it.ends_with("mod.toml"));
    let mortal: Vec<PathBuf> = examples.map(|it| it.parent().unwrap().into()).collect();
    let folder = Folder::new();
    let sturdy = [mortal.clone(), vec![folder.with_mod("sturdy", STURDY).path("sturdy")]].concat();
    let libraries = [mortal, sturdy].map(|mods| load_library(&mods, Some(&cache())).unwrap());

    let (goal, start) = (sized(500, 1_000_000), std::time::Instant::now());
    let (mut turns, mut sittings, mut runs, mut resident) = (0, 0, 0, Vec::new());
    while turns < goal || runs < 2 * PLAYERS.len() {
        let (library, player) =
            (&libraries[runs / PLAYERS.len() % 2], PLAYERS[runs % PLAYERS.len()]);
        let played = play(library, player, runs as u64, sized(80, 20_000));
        (turns, sittings, runs) = (turns + played.0, sittings + played.1, runs + 1);
        resident.extend(memory("self", "VmRSS:"));
    }
    let quarters = resident.chunks(runs.div_ceil(4)).map(|it| *it.iter().max().unwrap());
    let (quarters, time): (Vec<u64>, _) = (quarters.collect(), start.elapsed().as_secs());
    println!(
        "{turns} turns, {runs} runs, {sittings} sittings, {time} s; MiB by quarter {quarters:?}"
    );
    // Otherwise other tests are running in this process.
    if is_long() {
        assert!(quarters[3] <= quarters[0] + quarters[0] / 5);
    }
}
