//! The faults of real Rust code, from `tests/mods/faulty`.

use crate::rig::{Folder, assert_has};
use serde_json::json;

const RUN: &str = "run s.toml --mod repo:tests/mods/faulty";

fn with_two(brain: &str) -> Folder {
    let folder = Folder::new();
    let legend = format!("legend.m = {{ monster = 'core:skeleton', brain = 'faulty:{brain}' }}");
    folder.write("s.toml", format!("map = '@.m.m'\n{legend}"));
    folder
}

#[test]
#[ignore = "needs `cargo xtask examples`"]
fn each_failure_has_its_cause() {
    let cases = [
        ("spinner", "fuel", "10000000"),
        ("recurser", "stack", "recursed"),
        ("hoarder", "memory", "64 MiB"),
        ("panicker", "panic", "the moon is in the wrong house (tests/mods/faulty/code/src/lib.rs:"),
        ("clockwatcher", "panic", "no clock"),
    ];
    for (brain, cause, detail) in cases {
        let summary = with_two(brain).json(&format!("{RUN} --turns 5"));
        assert_eq!((&summary["turn"], &summary["faults"][0]["cause"]), (&json!(5), &json!(cause)));
        assert_has(summary["faults"][0]["detail"].as_str().unwrap(), &[detail]);
        assert!(!summary["messages"].to_string().contains("never said"));
    }
}

#[test]
#[ignore = "needs `cargo xtask examples`"]
fn after_a_panic_with_a_lock_held_the_next_call_works() {
    let summary = with_two("locker").json(&format!("{RUN} --turns 1"));
    assert_eq!(summary["faults"].as_array().unwrap().len(), 1);
    assert_has(&summary["messages"].to_string(), &["It has the lock."]);
}

#[test]
#[ignore = "needs `cargo xtask examples`"]
fn a_count_in_a_static_never_survives_a_turn() {
    let folder = with_two("counter");
    let logged = folder.shiver(&format!("{RUN} --turns 2 --save a")).stderr;
    assert_eq!(logged, "[faulty:counter] call 1\n[faulty:counter] call 2\n".repeat(2));
    let resumed = folder.json(&format!("{RUN} --turns 2 --save a"));
    assert_eq!(resumed, folder.json(&format!("{RUN} --turns 4")));
}
