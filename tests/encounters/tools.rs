//! `shiver encounter`, and encounters in `run`.

use crate::rig::{Folder, assert_has};
use serde_json::{Value, json};
use std::collections::BTreeSet;

const TOLL: &str = r#"
[encounter.toll]
prereq = "gold > 0 && hp > 0"
text = "A ferryman holds out his hand."

[[encounter.toll.options]]
id = "pay"
text = "Pay him."
results = [
  { text = "He nods.", effect = "gold--", weight = 3 },
  { text = "He was a river god.", effect = "gold += 300; exp += 10" },
]
"#;

fn each(list: &Value, key: &str) -> Vec<Value> {
    list.as_array().unwrap().iter().map(|item| item[key].clone()).collect()
}

#[test]
fn the_beggar_needs_gold_and_both_need_hit_points() {
    let folder = Folder::new();
    let offered = |flags: &str| {
        let ids = each(&folder.json(&format!("encounter list {flags}")), "id");
        ["core:beggar", "core:growl"].map(|id| ids.contains(&json!(id)))
    };
    assert_eq!(offered(""), [true, true]);
    assert_eq!(offered("--player gold=1,hp=10"), [true, true]);
    assert_eq!(offered("--player gold=0,hp=10"), [false, true]);
    assert_eq!(offered("--player gold=5,hp=0"), [false, false]);
    folder
        .refuses("encounter play beggar --player gold=0", &["not available", "gold > 0 && hp > 0"]);
}

#[test]
fn the_core_encounters_have_exactly_their_results() {
    let cases = [
        ("beggar", "give", vec![[-1, 0, 0], [0, -1, 0], [300, 0, 0]]),
        ("beggar", "leave", vec![[0, -1, 0], [0, 0, 0]]),
        ("growl", "stand", vec![[0, 0, 100]]),
        ("growl", "run", vec![[0, -1, 0], [0, 0, 0]]),
    ];
    let folder = Folder::new();
    for (id, option, expected) in cases {
        let change = |seed| {
            let line = format!(
                "encounter play {id} --choose {option} --player gold=5,hp=10 --seed {seed}"
            );
            let player = folder.json(&line)["player"].take();
            [("gold", 5), ("hp", 10), ("exp", 0)]
                .map(|(stat, was)| player[stat].as_i64().unwrap() - was)
        };
        assert_eq!(Vec::from_iter((0..10).map(change).collect::<BTreeSet<_>>()), expected);
        let odds = folder.json(&format!("encounter odds {id} --player gold=5"));
        let odds = odds["options"]
            .as_array()
            .unwrap()
            .iter()
            .find(|offered| offered["id"] == option)
            .unwrap();
        assert_eq!(
            each(&odds["results"], "chance"),
            vec![json!(1.0 / expected.len() as f64); expected.len()]
        );
    }
}

#[test]
fn odds_are_exact_for_data_and_follow_the_player() {
    let folder = Folder::new();
    let results = json!([{"text": "He nods.", "chance": 0.75}, {"text": "He was a river god.", "chance": 0.25}]);
    let expected =
        json!({"exact": true, "options": [{"id": "pay", "text": "Pay him.", "results": results}]});
    assert_eq!(
        folder.with_mod("m", TOLL).json("encounter odds m:toll --mod m --player gold=1"),
        expected
    );
    let bluff = folder.json("encounter odds toll --player depth=2,exp=20");
    assert_eq!(each(&bluff["options"], "id"), ["bluff", "wade"]);
    assert_eq!(each(&bluff["options"][0]["results"], "chance"), [0.25, 0.75]);
    assert_eq!(
        each(&folder.json("encounter odds grate --choose reach")["options"], "id"),
        ["again", "stop"]
    );
}

#[test]
fn odds_are_sampled_for_code_and_say_so() {
    let folder = Folder::new();
    let line = "encounter odds pedlar --choose ask_tonic --samples 300";
    assert_has(&folder.shiver(line).stdout, &["sampled, on 300 seeds"]);
    let odds = folder.json(line);
    assert_eq!((&odds["exact"], &odds["options"][0]["id"]), (&json!(false), &json!("haggle")));
    assert!((odds["options"][0]["results"][0]["chance"].as_f64().unwrap() - 0.8).abs() < 0.07);
}

#[test]
fn play_stops_at_the_next_choice_and_explains_a_wrong_one() {
    let folder = Folder::new();
    let output = folder.shiver("encounter play cask");
    assert_has(
        &output.stdout,
        &["navy rum", "2 [stretch] Water your tonic with it, to make two. (you have no tonic)"],
    );
    folder.json("encounter play cask --choose 2 --player has(tonic)=1");
    folder.refuses("encounter play cask --choose stretch", &["you have no tonic"]);
    folder.refuses("encounter play cask --choose drnk", &["did you mean `drink`?"]);
    folder.refuses("encounter play cask --choose leave --choose leave", &["is over"]);
    folder.refuses("encounter play casc", &["did you mean `lamp:cask`?"]);
    folder.refuses("encounter list --player glod=1", &["--player glod=1", "`gold`?"]);
    folder.refuses("encounter list --player gold=-1", &["out of range"]);
}

#[test]
fn a_scenario_resumes_its_keys_after_a_choice_and_an_idle_player_walks_away() {
    let folder = Folder::new();
    folder.write("s.toml", "map = '''\n.@_\n...'''\nlegend._.tile = 'shrine'\nkeys = 'd1'");
    let played = folder.json("run s.toml --save a");
    assert_eq!(played["player"]["max_hp"], 25);
    assert_eq!(folder.json("run s.toml --save a"), played, "the 1 is not typed again, as a step");
    assert_eq!(folder.json("run s.toml --keys d")["encounter"]["id"], "lamp:shrine");
    let idle = folder.json("run s.toml --keys d --turns 3");
    assert_eq!([&idle["turn"], &idle["player"]["max_hp"]], [3, 30]);
}
