//! The whole story, through the real program: a bug is recorded, captured, fixed and verified.

use crate::rig::{Folder, assert_has};
use serde_json::{Value, json};

const CORRIDOR: &str = "turns = 9\nmap = '''\n@.......w\n#########\n......a..'''\nlegend = { w = 'walker:it', a = 'ants:it' }";

/// Installs a build of `tests/mods/walker` as the folder `walker`.
fn install(folder: &Folder, build: &str, state_version: u32) {
    let module =
        std::fs::read(crate::rig::repository(&format!("tests/mods/{build}/mod.wasm"))).unwrap();
    let data = format!(
        "state_version = {state_version}\nmonster.it = {{ glyph = 'w', hp = 5, brain = 'walker', sight = 9 }}"
    );
    folder.with_mod("walker", &data).write("walker/mod.wasm", module);
}

fn verified(folder: &Folder, flags: &str) -> (i32, Value) {
    let output = folder.shiver(&format!("replay bug.journal --verify --json {flags}"));
    (output.status, serde_json::from_str(&output.stdout).expect(&output.stderr))
}

#[test]
#[ignore = "needs `cargo xtask examples`"]
fn a_bug_is_recorded_captured_fixed_and_verified_two_versions_later_with_a_mod_missing() {
    let folder = Folder::new();
    folder
        .write("s.toml", CORRIDOR)
        .with_mod("ants", "monster.it = { glyph = 'a', hp = 1, brain = 'it' }");
    folder.write("ants/mod.wasm", crate::sandbox::module(crate::sandbox::WAITING));
    install(&folder, "walker", 0);
    let played = folder.shiver("run s.toml --mod walker --mod ants --save bug.journal");
    assert_has(
        &played.stderr,
        &["panicked on turn 4", "replay bug.journal --verify --turn 4 --mod walker"],
    );
    std::fs::remove_dir_all(folder.path("ants")).unwrap();

    let (status, unfixed) = verified(&folder, "--mod walker");
    assert_eq!((status, &unfixed["changed"]), (0, &json!([])));
    assert_has(
        &folder.shiver("replay bug.journal --verify --turn 4 --mod walker").stderr,
        &["divide by zero"],
    );
    folder.json("capture bug.journal --turn 4 --out case --mod walker");
    let failing = folder.shiver("run case/scenario.toml");
    assert_eq!(failing.status, 1);
    assert_has(
        &failing.stderr,
        &["count of faults to be 0", "divide by zero", "`ants` is not loaded"],
    );

    install(&folder, "walker2", 2);
    assert_eq!(folder.json("run case/scenario.toml")["actors"][0]["x"], 4);
    let (status, fixed) = verified(&folder, "--mod walker");
    let change = |entry: &Value| json!([entry["turn"], entry["actor"], entry["now"]]);
    let changed: Vec<Value> = fixed["changed"].as_array().unwrap().iter().map(change).collect();
    // It faulted in turns 4 to 6 and was then benched, all the while with three steps in its memory.
    let now = "The it #2 chose to move west. It thought “step 4”.";
    let expected: Vec<Value> = (4..=9).map(|turn| json!([turn, 2, now])).collect();
    assert_eq!((status, changed), (1, expected));
    assert_has(&fixed["changed"][0]["was"].to_string(), &["fault (panic)"]);
    assert_eq!(fixed["changed"][3]["was"], "The code of the it #2 was benched, so it had to wait.");
    assert_eq!(fixed["not_judged"], json!({"ants": {"decisions": 9, "why": "it is not loaded"}}));
    assert_eq!(fixed["judged"], json!({"walker:it": {"decisions": 9, "changed": 6}}));
}
