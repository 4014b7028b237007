//! Whole runs, played by the bots.

use crate::rig::{Folder, Stage};
use shiver::Outcome;

#[test]
fn the_kept_win_replays() {
    let summary = Folder::new().json("replay repo:tests/frozen/lamp-won.journal");
    assert_eq!((&summary["outcome"], &summary["faults"]), (&"won".into(), &serde_json::json!([])));
    assert!(summary["messages"].to_string().contains("The light is back"));
}

#[test]
fn a_strong_enough_brawler_finishes_it() {
    let stage =
        Stage::default().with("m", "patch.monster.'lamp:lamplighter' = { hp = 9999, attack = 99 }");
    let mut run = stage.game(None, Some(0)).unwrap();
    assert_eq!((run.bot("brawler", 9000).world().outcome, run.faults()), (Outcome::Won, vec![]));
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

#[test]
#[ignore = "takes minutes"]
fn the_balance_holds() {
    let totals = |bot: &str, seeds: u32| {
        Folder::new().json(&format!("sim --bot {bot} --seeds 0..{seeds}"))["totals"].clone()
    };
    let (brawler, tactician) = (totals("brawler", 40), totals("tactician", 12));
    assert!(
        brawler["wins"]["count"] == 0
            && brawler["depths"].as_object().unwrap().keys().all(|depth| &**depth <= "5")
    );
    assert!((1..=7).contains(&tactician["wins"]["count"].as_u64().unwrap()), "{tactician}");
    for totals in [brawler, tactician] {
        assert_eq!((&totals["unfinished"], &totals["faults"]), (&0.into(), &serde_json::json!({})));
    }
}
