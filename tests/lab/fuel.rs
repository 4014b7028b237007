//! `--fuel` says where the fuel of a run or a sweep went.

use crate::rig::{Folder, assert_has};
use serde_json::Value;

const PLAY: &str = "--game lamp --bot brawler --turns 150 --fuel";

fn parts(report: &Value) -> impl Iterator<Item = (&String, &Value)> {
    report["fuel_by_part"].as_object().unwrap().iter()
}

#[test]
fn the_turn_that_is_named_has_the_worst_call() {
    let folder = Folder::new();
    let whole = folder.json(&format!("run --seed 4 {PLAY}"));
    let is_brain = |(_, burnt): &(_, &Value)| burnt["worst"]["hook"] == "on_monster_turn";
    let (part, burnt) = parts(&whole).find(is_brain).unwrap();
    let worst = &burnt["worst"];
    assert_eq!((worst["seed"].as_str(), worst["limit"].as_u64()), (Some("4"), Some(10_000_000)));

    let worst_up_to = |turn: u64| {
        let line = format!("run --seed 4 {}", PLAY.replace("150", &turn.to_string()));
        folder.json(&line)["fuel_by_part"][part]["worst"].clone()
    };
    let turn = worst["turn"].as_u64().unwrap();
    assert_eq!(worst_up_to(turn), *worst);
    assert!(worst_up_to(turn - 1)["fuel"].as_u64() < worst["fuel"].as_u64());

    let text = folder.shiver(&format!("run --seed 4 {PLAY}")).stdout;
    assert_has(
        &text,
        &["of limit", "\nlamp ", &format!("seed 4, turn {turn}, in on_monster_turn")],
    );
    assert_has(&text, &["seed 4, turn 0, in on_generate_level"]);
}

#[test]
fn a_sweep_adds_up_its_runs_also_from_shards() {
    let folder = Folder::new();
    let sweep = folder.json(&format!("sim --seeds 0..4 {PLAY}"));
    assert!(parts(&sweep["totals"]).count() >= 3);
    for (part, total) in parts(&sweep["totals"]) {
        let runs = sweep["runs"].as_array().unwrap().iter().map(|run| &run["fuel_by_part"][part]);
        let fuel: u64 = runs.clone().filter_map(|burnt| burnt["fuel"].as_u64()).sum();
        assert_eq!(total["fuel"], fuel);
        assert!(runs.clone().any(|burnt| burnt["worst"] == total["worst"]));
    }
    assert_eq!(
        sweep["runs"][2]["fuel_by_part"],
        folder.json(&format!("run --seed 2 {PLAY}"))["fuel_by_part"]
    );

    for (name, seeds) in [("a", "0..1"), ("b", "1..4")] {
        folder.write(name, folder.json(&format!("sim --seeds {seeds} {PLAY}")).to_string());
    }
    assert_eq!(
        folder.json("sim --merge b a")["totals"]["fuel_by_part"],
        sweep["totals"]["fuel_by_part"]
    );
}
