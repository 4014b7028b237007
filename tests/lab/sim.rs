//! `shiver sim`, bots, and expectations over a range of seeds.

use crate::rig::{Folder, assert_has};
use serde_json::json;

const SWEEP: &str = "sim --game classic --turns 60";

#[test]
fn results_depend_on_neither_the_threads_nor_the_split_and_agree_with_run() {
    let folder = Folder::new();
    let whole = folder.json(&format!("{SWEEP} --seeds 3..9 --jobs 1"));
    assert_eq!(folder.json(&format!("{SWEEP} --seeds 3..9 --jobs 4")), whole);
    for (name, seeds) in [("b", "7..9"), ("a", "3..7")] {
        folder.write(name, folder.json(&format!("{SWEEP} --seeds {seeds}")).to_string());
    }
    assert_eq!(folder.json("sim --merge b a"), whole);
    let alone = folder.json("run --game classic --turns 60 --bot brawler --seed 5");
    assert_eq!(
        ["seed", "turn", "outcome", "digest"].map(|key| &whole["runs"][2][key]),
        ["seed", "turn", "outcome", "digest"].map(|key| &alone[key])
    );

    folder.refuses("sim --merge a a", &["seed 3 comes twice"]);
    folder.write("c", folder.json(&format!("{SWEEP} --seeds 0..1 --bot idle")).to_string());
    folder.refuses("sim --merge a c", &["c cannot be merged", "`bot`"]);
}

#[test]
fn a_bot_that_is_stopped_and_resumed_plays_the_same_run() {
    let folder = Folder::new();
    for bot in ["idle", "random", "brawler"] {
        folder.json(&format!("run --bot {bot} --turns 37 --save {bot}"));
        let resumed = folder.json(&format!("run --bot {bot} --turns 43 --save {bot}"));
        assert_eq!(resumed, folder.json(&format!("run --bot {bot} --turns 80")));
    }
    folder.refuses("run --bot brawlr --save x", &["did you mean `brawler`?"]);
    assert!(!folder.path("x").exists());
}

#[test]
fn a_bot_knows_only_what_a_player_could() {
    let folder = Folder::new();
    let path = |hidden: &str| {
        folder.write(
            "s.toml",
            format!(
                "map = '{hidden}+...@...+.'\nlegend.s = {{ monster = 'skeleton', asleep = true }}"
            ),
        );
        folder.json("run s.toml --bot brawler --turns 3")["player"].take()
    };
    assert_eq!([path("s"), path(">")], [path("."), path(".")]);
}

#[test]
fn totals_name_deaths_damage_fuel_and_faults_and_compare_two_builds() {
    let folder = Folder::new();
    folder.write("s.toml", "turns = 40\nmap = '>@..B'\nlegend.B = 'brute'\nplayer.hp = 9");
    let totals = folder.json("sim s.toml --seeds 0..4")["totals"].take();
    assert_eq!(totals["causes"], json!({"You were killed by a brute.": 4}));
    assert_eq!(
        (&totals["damage"], &totals["depths"]),
        (&json!({"lamp:brute": 40}), &json!({"0": 4}))
    );
    assert!(totals["fuel"]["lamp:brute"].as_u64() > Some(0));

    folder
        .with_mod("m", "patch.monster.'lamp:brute'.brain = 'it'")
        .write("old/mod.toml", "id = 'm'\nversion = '0.0.1'");
    folder.write(
        "m/mod.wasm",
        crate::sandbox::module(&crate::sandbox::WAITING.replace("i64.const 0", "unreachable")),
    );
    folder.write("s.toml", "turns = 90\nmap = '>@..B'\nlegend.B = 'brute'\nplayer.hp = 9");
    let line = "sim s.toml --seeds 0..4 --bot brawler --mod m --against old";
    let report = folder.json(line);
    assert_eq!(report["totals"]["faults"], json!({"m:it (trap)": ["0", "1", "2", "3"]}));
    assert_eq!([&report["difference"]["wins_gained"], &report["difference"]["wins_lost"]], [4, 0]);
    assert_has(
        &folder.shiver(line).stdout,
        &[
            "won 4 (100.0%; 95% interval 51.0%",
            "+100.0 ±",
            "(was 40)",
            "m:it (trap) in 4 runs: 0, 1",
        ],
    );
}

#[test]
fn ranges_reach_the_last_seed_and_bad_ones_are_refused() {
    let folder = Folder::new();
    let last = folder
        .json("sim --game classic --turns 1 --seeds 18446744073709551615..18446744073709551616");
    assert_eq!(last["runs"][0]["seed"], u64::MAX.to_string());
    folder.refuses("sim --seeds 5..5", &["no seeds"]);
    folder.refuses("sim --seeds 5", &["A..B"]);
    folder.refuses("sim --seeds 0..99999999999", &["limit"]);
}

#[test]
fn expectations_can_be_held_over_a_range_of_seeds() {
    let folder = Folder::new();
    let fight = |hp| {
        format!(
            "seeds = '0..30'\nturns = 1\nmap = '@h'\nlegend.h = 'hound'\nexpect = [{{ hp = [{hp}, 30] }}]"
        )
    };
    assert_eq!(folder.write("s.toml", fight(20)).json("run s.toml")["seed"], "29");
    let output = folder.write("s.toml", fight(28)).shiver("run s.toml");
    assert_eq!(output.status, 1);
    assert_has(&output.stderr, &["s.toml:5 after turn 1 of seed", "to be 28 to 30", "@h"]);
    assert_eq!(folder.shiver("sim s.toml --seeds 0..30").status, 1);
}
