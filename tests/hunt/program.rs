//! `shiver hunt` as its user runs it.

use crate::rig::{Folder, assert_has};
use serde_json::{Value, json};

const HUNT: &str = "hunt --mod crash --game classic --seeds 0..1 --out found";

/// A folder with the mod `crash`, whose module is the walker of `docs/abi.md`. With `is_broken`,
/// that traps whenever it is called.
fn with_walker(is_broken: bool, data: &str) -> Folder {
    let page = std::fs::read_to_string(crate::rig::repository("docs/abi.md")).unwrap();
    let mut module = page.split("```wat").nth(1).unwrap().split("```").next().unwrap().to_owned();
    if is_broken {
        let hook = module.find("on_monster_turn").unwrap();
        let body = hook + module[hook..].find("(result i64)").unwrap() + "(result i64)".len();
        module.insert_str(body, " unreachable");
    }
    let folder = Folder::new();
    folder.with_mod("crash", data).write("crash/mod.wasm", wat::parse_str(module).unwrap());
    folder
}

fn with_crashing_monster() -> Folder {
    with_walker(true, "monster.walker = { glyph = 'w', hp = 1, brain = 'walker' }")
}

#[track_caller]
fn findings(folder: &Folder, line: &str) -> Vec<Value> {
    let output = folder.shiver(&format!("{line} --json"));
    assert_eq!((output.status, &*output.stderr), (1, ""));
    let report: Value = serde_json::from_str(&output.stdout).unwrap();
    report["findings"].as_array().unwrap().clone()
}

#[test]
fn a_finding_is_a_scenario_that_fails_under_run() {
    let folder = with_crashing_monster();
    let [finding] = &findings(&folder, HUNT)[..] else { panic!() };
    let path = "found/crash-walker-trap/scenario.toml";
    let fields = ["mod", "cause", "seed"].map(|field| &finding[field]);
    assert_eq!(fields, [&json!("crash"), &json!("trap"), &json!("0")]);
    assert_eq!(finding["scenario"].as_str().unwrap().replace('\\', "/"), path);
    assert_has(finding["detail"].as_str().unwrap(), &["unreachable"]);

    let output = folder.shiver(&format!("run {path} --mod crash"));
    assert_eq!(output.status, 1);
    assert_has(&output.stderr, &["`walker` #2 crashed on turn 1"]);
}

#[test]
fn no_file_is_overwritten_and_none_is_written_twice() {
    let folder = with_crashing_monster();
    folder
        .write("found/crash-walker-trap/scenario.toml", "mine")
        .write("found/crash-walker-trap-2", "also");
    for _ in 0..2 {
        let printed = folder.shiver(HUNT).stdout;
        assert_has(
            &printed,
            &["crash-walker-trap-3", "shrunk to 1 turn, 2 actors", "1 finding in 1 seed"],
        );
    }
    assert_eq!(folder.read("found/crash-walker-trap/scenario.toml"), b"mine");
    assert_eq!(folder.read("found/crash-walker-trap-2"), b"also");
    assert_eq!(folder.path("found").read_dir().unwrap().count(), 3);
    folder.refuses("hunt --out found/crash-walker-trap-2", &["cannot write in", "--out"]);
}

#[test]
fn a_scenario_gives_its_mods_and_settings_to_the_findings() {
    let folder = with_crashing_monster();
    folder.write("tests/s.toml", "mods = ['../crash']\nmap = '@..'\nsettings.tick = 77");
    let found = findings(&folder, "hunt tests/s.toml --seeds 0..1 --out found");
    let path = found.iter().find(|finding| finding["mod"] == "crash").unwrap()["scenario"]
        .as_str()
        .unwrap();
    assert_has(&String::from_utf8(folder.read(path)).unwrap(), &["\"gauntlet:tick\" = 77"]);
    assert_eq!(folder.shiver(&format!("run {path}")).status, 1);
}

#[test]
fn a_clean_hunt_says_what_it_never_reached() {
    let folder = Folder::new();
    folder.with_mod(
        "inn",
        "monster.cat = { glyph = 'c', hp = 2, brain = 'core:idle' }
        [encounter.bed]
        text = 'A bed.'
        options = [{ id = 'buy', text = 'Buy it.', prereq = 'gold < 0' }, { id = 'go', text = 'Go.' }]",
    );
    let report = folder.json("hunt --mod inn --game classic --seeds 0..1 --out found");
    assert_eq!(report["findings"], json!([]));
    assert_eq!(report["unreached"], json!([{ "type": "option", "id": "inn:bed/start/buy" }]));
}

#[test]
fn a_hunt_in_which_nothing_of_the_mod_ran_is_no_pass() {
    with_walker(false, "setting.unused.default = 1").refuses(HUNT, &["nothing of `crash` ran"]);
}

#[test]
fn bad_input_is_refused_before_anything_is_written() {
    let folder = Folder::new();
    folder.refuses("hunt --game clasic --out found", &["did you mean"]);
    folder.refuses("hunt --seconds 0 --out found", &["--seconds"]);
    folder.refuses("hunt --mod nowhere --out found", &["nowhere"]);
    folder.write("s.toml", "map = '@?'").refuses("hunt s.toml --out found", &["not in the legend"]);
    assert!(!folder.path("found").exists());
}

#[test]
#[cfg(unix)]
fn it_shows_progress_on_a_terminal_and_stops_by_itself() {
    let folder = Folder::new();
    let mut tty = crate::terminal::tty::Tty::start(
        &folder,
        "hunt --game classic --seconds 2 --jobs 1 --out found",
    );
    tty.sees("seeds, 0 findings").sees("0 findings in").succeeds();
}
