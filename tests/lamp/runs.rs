//! Whole runs, played by the bots.

use crate::rig::{Folder, Stage};
use shiver::Outcome;
use std::ops::Range;

#[test]
fn the_kept_win_replays() {
    let summary = Folder::new().json("replay repo:tests/frozen/lamp-won.journal");
    assert_eq!((&summary["outcome"], &summary["faults"]), (&"won".into(), &serde_json::json!([])));
    assert!(summary["messages"].to_string().contains("The light is back"));
}

#[test]
fn a_strong_enough_brawler_finishes_it() {
    let stage = Stage::default()
        .with_data("m", "patch.monster.'lamp:lamplighter' = { hp = 9999, attack = 99 }");
    let mut run = stage.game(None, Some(0)).unwrap();
    assert_eq!(
        (run.play_with_bot("brawler", 9000).world().outcome, run.faults()),
        (Outcome::Won, vec![])
    );
}

#[test]
fn the_tactician_plays_the_same_when_it_is_stopped_and_resumed() {
    let folder = Folder::new();
    folder.json("run --bot tactician --seed 2 --turns 173 --save a");
    assert_eq!(
        folder.json("run --bot tactician --turns 227 --save a"),
        folder.json("run --bot lamp:tactician --seed 2 --turns 400")
    );
}

/// What `bot` did on `seeds`. Every run must have ended, with no fault.
#[track_caller]
fn totals(bot: &str, seeds: Range<u32>) -> serde_json::Value {
    let totals = Folder::new().json(&format!("sim --bot {bot} --seeds {seeds:?}"))["totals"].take();
    assert_eq!(totals["count"], seeds.len());
    assert_eq!(totals["unfinished"], 0, "{totals}");
    assert_eq!(totals["faults"], serde_json::json!({}));
    totals
}

/// The seeds are fixed, so one build always gives one result, but any change to the dice draws a new
/// sample. At a win rate of 38%, near that in `docs/balance.md`, 1 small sample in 22 is out of bounds by
/// chance alone. So such a sample only calls for a larger one, which decides.
///
/// | True win rate | 2% | 5% | 38% | 60% | 70% | 80% |
/// |---|---|---|---|---|---|---|
/// | The small sample is out of bounds | 78% | 54% | 4.5% | 44% | 72% | 93% |
/// | Both are, and the test fails | 78% | 54% | 0.02% | 29% | 70% | 93% |
#[test]
#[ignore = "takes seconds"]
fn the_tactician_wins_some_runs_and_loses_some() {
    let wins = |seeds| totals("tactician", seeds)["wins"]["count"].as_u64().unwrap();

    let wins_of_12 = wins(0..12);
    if !(1..=7).contains(&wins_of_12) {
        let wins_of_48 = wins(12..60);
        assert!((8..=27).contains(&wins_of_48), "it won {wins_of_12} of 12 and {wins_of_48} of 48");
    }
}

/// In the 500 runs of `docs/balance.md` it never got past floor 4, so the bound has a floor to spare.
#[test]
#[ignore = "takes seconds"]
fn the_brawler_never_gets_through_the_caves() {
    let totals = totals("brawler", 0..40);
    let depths = totals["depths"].as_object().unwrap().keys();
    let deepest = depths.map(|depth| depth.parse::<i32>().unwrap()).max().unwrap();
    assert!(deepest <= 5, "{totals}");
    assert_eq!(totals["wins"]["count"], 0);
}
