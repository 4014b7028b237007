//! Many turns of every game with every mod, beside the same runs stopped and resumed at random.

use super::confined::{alone, memory};
use super::sized;
use crate::rig::{Folder, Run, cache_folder, files_in, repository};
use shiver::unstable::disk::Disk;
use shiver::unstable::game::{Library, Request};
use shiver::unstable::journal::Recording;
use shiver::unstable::loader::load_library;
use shiver_sdk::Dice;
use std::path::PathBuf;

const STURDY: &str = "patch.monster.'lamp:lamplighter'.hp = 1000000";

/// A game, and the bot that plays it.
struct Pairing {
    game: &'static str,
    bot: &'static str,
}

const PAIRINGS: [Pairing; 6] = [
    Pairing { game: "lamp", bot: "random" },
    Pairing { game: "lamp", bot: "brawler" },
    Pairing { game: "lamp", bot: "tactician" },
    Pairing { game: "classic", bot: "random" },
    Pairing { game: "classic", bot: "brawler" },
    Pairing { game: "gauntlet", bot: "idle" },
];

/// How much has been played.
#[derive(Default)]
struct Progress {
    turns: u32,
    runs: usize,
    /// How many stretches of play the runs were broken into.
    stretches: u32,
}

/// Plays the next run both ways, and adds it to `progress`.
fn play(library: &Library, &Pairing { game, bot }: &Pairing, progress: &mut Progress) {
    let seed = progress.runs as u64;
    let max_turns: u32 = sized(80, 20_000);
    let folder = Folder::new();
    let dice = Dice::new(seed);
    let path = folder.path("a");
    let place = format!("{game} by {bot}, seed {seed}");
    let open = |save| {
        let request = Request { game: Some(game), seed: Some(seed), save, ..Request::default() };
        Run(request.open(library, &Disk).unwrap())
    };
    let mut unbroken = open(None);
    while !unbroken.world().is_over() && unbroken.world().turn < max_turns {
        let longest = *dice.pick(&[3, 30, 30.max(max_turns / 10)]).unwrap();
        let turns = dice.roll(1..=longest as i32) as u32;
        let resumed = open(Some(&path)).play_with_bot(bot, turns).0.summary();
        assert!(
            resumed == unbroken.play_with_bot(bot, turns).0.summary(),
            "{place}, turn {}",
            resumed.turn
        );
        progress.stretches += 1;
    }
    // It is read from its first record, so that no snapshot stands in for the events.
    let mut recording = Recording::open(&Disk, &path, Some(0)).unwrap();
    while recording.advance(|_, _, _| {}).unwrap() {}
    assert_eq!(recording.world.digest(), unbroken.world().digest(), "{place}");
    assert_eq!(unbroken.faults(), [""; 0], "{place}");
    progress.turns += unbroken.world().turn;
    progress.runs += 1;
}

/// Every example mod, first with the usual player and then with one who hardly ever dies.
fn libraries() -> [Library; 2] {
    let manifests = files_in(&repository("mods/examples"), "toml");
    let examples = manifests.iter().filter(|path| path.ends_with("mod.toml"));
    let mortal: Vec<PathBuf> = examples.map(|path| path.parent().unwrap().into()).collect();
    assert!(!mortal.is_empty());
    let folder = Folder::new();
    let mut sturdy = mortal.clone();
    sturdy.push(folder.with_mod("sturdy", STURDY).path("sturdy"));
    [mortal, sturdy].map(|mods| load_library(&mods, Some(&cache_folder())).unwrap())
}

fn soak() {
    let libraries = libraries();
    let start = std::time::Instant::now();
    let mut progress = Progress::default();
    let mut resident_mib = Vec::new();
    // Even the short soak plays enough turns for a leak of a few KiB in each to show.
    while progress.turns < sized(5_000, 1_000_000) || progress.runs < 2 * PAIRINGS.len() {
        let library = &libraries[progress.runs / PAIRINGS.len() % 2];
        play(library, &PAIRINGS[progress.runs % PAIRINGS.len()], &mut progress);
        resident_mib.push(memory("self", "VmRSS:").unwrap());
    }
    let Progress { turns, runs, stretches } = progress;
    let quarters = resident_mib.chunks(runs.div_ceil(4));
    let peaks: Vec<u64> = quarters.map(|quarter| *quarter.iter().max().unwrap()).collect();
    let seconds = start.elapsed().as_secs();
    println!(
        "soak: {turns} turns, {runs} runs, {stretches} stretches, {seconds} s; MiB by quarter {peaks:?}"
    );
    assert!(peaks[3] <= peaks[0] + peaks[0] / 5, "memory grew by over a fifth");
}

#[test]
#[ignore = "needs `cargo xtask examples`"]
fn no_panic_no_drift_and_no_growth() {
    // The memory of other tests must not be counted.
    alone(soak);
}
