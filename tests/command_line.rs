//! `run` and `replay` as scripts see them: flags, the summary and exit statuses.

use crate::rig::{Folder, assert_has};
use serde_json::json;

const WOLVES: &str = "[monster.wolf]\nglyph = 'w'\nhp = 8\nattack = 3\nbrain = 'core:hunter'";
const DEN: &str = r#"
seed = 7
turns = 20
keys = "dd."
map = """
#######
#@...w#
#######
"""

[legend]
w = "wolves:wolf"

[player]
hp = 500
max_hp = 500
"#;

fn den() -> Folder {
    let folder = Folder::new();
    folder.with_mod("wolves", WOLVES).write("den.toml", DEN);
    folder
}

#[test]
fn the_summary_of_a_new_game() {
    let mut summary = den().json("run den.toml --mod wolves --turns 0");
    assert_eq!(summary["digest"].take().as_str().unwrap().len(), 64);
    let expected = json!({
        "seed": "7", "turn": 0, "outcome": "playing", "digest": null,
        "game": "core:basic", "level": "scenario",
        "player": {"x": 1, "y": 1, "hp": 500, "max_hp": 500, "gold": 0, "exp": 0, "items": []},
        "actors": [{"id": 2, "kind": "wolves:wolf", "x": 5, "y": 1, "hp": 8}],
        "visible": ["1111111", "1111111", "1111111"],
        "messages": [],
        "faults": [],
    });
    assert_eq!(summary, expected);
}

#[test]
fn how_long_a_run_is() {
    let folder = den();
    folder.write("alone.toml", "map = '@..'");
    let turns = |flags: &str| folder.json(&format!("run {flags}"))["turn"].clone();
    assert_eq!(turns("den.toml --mod wolves"), 20);
    assert_eq!(turns("den.toml --mod wolves --turns 2"), 2);
    assert_eq!(turns("alone.toml --keys dd"), 2);
    assert_eq!(turns("alone.toml --keys dd --turns 5"), 5);
    assert_eq!(turns("alone.toml --keys aaw?x"), 0, "bumps and screens take no turn");
    assert_eq!(turns("alone.toml"), 1000);
    assert_has(&folder.shiver("run alone.toml").stderr, &["at most 1000 turns"]);
}

#[test]
fn every_layout_of_keys_moves() {
    let folder = Folder::new();
    folder.write("field.toml", "map = '''\n.....\n.....\n..@..\n.....\n.....'''");
    for keys in ["wdsaeczqe", "kljhunbyu", "862493179"] {
        let summary = folder.json(&format!("run field.toml --keys {keys}"));
        assert_eq!([&summary["turn"], &summary["player"]["x"], &summary["player"]["y"]], [9, 3, 1]);
    }
}

#[test]
fn a_save_fixes_its_game_seed_and_scenario() {
    let folder = den();
    folder.json("run --game classic --seed 5 --turns 3 --save a");
    assert_eq!(folder.json("run --game classic:classic --seed 5 --turns 3 --save a")["turn"], 6);
    let before = folder.read("a");
    folder.refuses("run --seed 6 --save a", &["seed 5, not 6"]);
    folder.refuses("run --game lamp --save a", &["`classic:classic`, not `lamp`"]);
    folder.refuses("run den.toml --mod wolves --save a", &["not a scenario"]);
    assert_eq!(folder.read("a"), before);
}

#[test]
fn a_scenario_goes_on_with_its_keys_where_it_stopped() {
    let folder = den();
    folder.json("run den.toml --mod wolves --turns 1 --save a");
    let resumed = folder.json("run den.toml --mod wolves --save a");
    assert_eq!(resumed, folder.json("run den.toml --mod wolves"));
}

#[test]
fn a_finished_run_is_printed_and_left_alone() {
    let folder = Folder::new();
    let dead = folder.json("run --game classic --turns 5000 --save a");
    assert_eq!((&dead["outcome"], &dead["player"]["hp"]), (&json!("dead"), &json!(0)));
    let before = folder.read("a");
    assert_eq!(folder.json("run --turns 9 --save a"), dead);
    assert_eq!(folder.json("replay a"), dead);
    assert_eq!(folder.read("a"), before);
}

#[test]
fn replay_shows_any_turn_and_needs_no_mod() {
    let folder = den();
    folder.json("run den.toml --mod wolves --save a");
    for turn in [0, 1, 7, 20] {
        let played = folder.json(&format!("run den.toml --mod wolves --turns {turn}"));
        assert_eq!(folder.json(&format!("replay a --turn {turn}")), played);
    }
    folder.refuses("replay a --turn 21", &["has no turn 21", "ends with turn 20"]);
}

#[test]
fn a_scenario_can_start_from_a_recording_that_it_leaves_alone() {
    let folder = Folder::new();
    folder.json("run --game classic --turns 30 --save bugs/a.journal");
    folder.write("bugs/again.toml", "from = 'a.journal'\nturn = 12\nturns = 8");
    let before = folder.read("bugs/a.journal");
    let again = folder.json("run bugs/again.toml --save b");
    assert_eq!(again, folder.json("replay bugs/a.journal --turn 20"));
    assert_eq!(again, folder.json("replay b"));
    assert_eq!(folder.read("bugs/a.journal"), before);
}

#[test]
fn a_failed_expectation_is_status_1_with_its_place_and_the_map() {
    let folder = Folder::new();
    folder.write("s.toml", "keys = 'd'\nmap = '@..'\n[[expect]]\nposition = [2, 0]");
    let output = folder.shiver("run s.toml");
    assert_eq!(output.status, 1);
    assert_has(&output.stderr, &["s.toml:3", "(2, 0)", "(1, 0)", ".@."]);
}

#[test]
fn only_play_loads_installed_mods_and_a_named_one_replaces_a_bundled_one() {
    let folder = Folder::new();
    folder.write("home/mods/broken/mod.toml", "not toml");
    folder.json("run --turns 1");
    folder.with_mod("classic", "").refuses("run --game classic --mod classic", &["unknown game"]);
}

#[test]
fn without_a_terminal_play_points_to_run() {
    for line in ["", "play"] {
        Folder::new().refuses(line, &["needs a terminal", "shiver run"]);
    }
}

#[test]
fn bad_usage_is_status_2() {
    let folder = Folder::new();
    folder.refuses("run --seed 18446744073709551616", &["--seed"]);
    folder.refuses("run --game clasic", &["did you mean `classic:classic`?"]);
    folder.refuses("run --mod nowhere", &["nowhere is not a mod"]);
    folder.refuses("run nowhere.toml", &["cannot read nowhere.toml"]);
    folder.refuses("replay nowhere", &["cannot open nowhere"]);
}
