//! How deep a hook can recurse, in both of the ways that a module can be compiled.

use super::with_brain;
use serde_json::{Value, json};
use std::process::Command;

/// The faults of a brain that recurses `depth` deep, and keeps eight numbers across each call. The
/// run must be the same when addresses are so short that the code has to check its own bounds.
fn faults_at(depth: i32) -> Value {
    let mut loads = String::new();
    let mut stores = String::new();
    for local in 1..=8 {
        loads +=
            &format!("(local.set {local} (i64.load offset={local} (i32.load (i32.const 99))))");
        stores +=
            &format!("(i64.store offset={local} (i32.load (i32.const 99)) (local.get {local}))");
    }
    let down = format!(
        "(func $down (param $n i32) (local i64 i64 i64 i64 i64 i64 i64 i64)
            {loads}
            (if (local.get $n) (then (call $down (i32.sub (local.get $n) (i32.const 1)))))
            {stores})"
    );
    let folder = with_brain(&down, &format!("(call $down (i32.const {depth})) i64.const 0"));
    let line = "run s.toml --turns 2 --json";

    let mut shell = Command::new("sh");
    shell.args(["-c", "ulimit -v 4194304 && exec \"$0\" \"$@\"", env!("CARGO_BIN_EXE_shiver")]);
    let capped = folder.prepare(&mut shell, line).output().unwrap();
    let capped: Value = serde_json::from_slice(&capped.stdout).unwrap();
    assert_eq!(capped, folder.json("run s.toml --turns 2"));
    capped["faults"].clone()
}

#[test]
fn the_depths_that_the_manual_gives_are_the_same_with_few_addresses() {
    assert_eq!(faults_at(500), json!([]));
    assert_eq!(faults_at(10_240)[0]["cause"], "stack");
}
