//! Modules that are refused at load, with the cause and the cure, and the cache of those that pass.

use super::module;
use crate::rig::{Folder, files_in};

#[track_caller]
fn check(wasm: impl AsRef<[u8]>, parts: &[&str]) {
    Folder::new().with_mod("m", "").write("m/mod.wasm", wasm).refuses("run --mod m", parts);
}

fn wat(text: &str) -> Vec<u8> {
    wat::parse_str(format!("(module {text})")).unwrap()
}

#[test]
fn another_abi() {
    check(wat(r#"(func (export "shiver_abi") (result i32) i32.const 2)"#), &["ABI 2", "ABI 1"]);
}

#[test]
fn a_higher_api_level() {
    let describe = r#"(data (i32.const 0) "\01\63")
        (func (export "shiver_describe") (param i32 i32) (result i64) i64.const 2)"#;
    check(module(describe), &["API level 99", "update Shiver"]);
}

#[test]
fn foreign_imports() {
    let importing = |from: &str, name: &str| wat(&format!("(import {from:?} {name:?} (func))"));
    check(importing("wasi_snapshot_preview1", "fd_write"), &["fd_write", "wasm32-unknown-unknown"]);
    check(importing("__wbindgen_placeholder__", "describe"), &["cargo tree -i wasm-bindgen"]);
    check(importing("shiver", "logg"), &["did you mean `log`?"]);
    check(importing("shiver", "log"), &["wrong type"]);
}

#[test]
fn missing_or_mistyped_exports() {
    check(wat(""), &["does not export `shiver_abi`", "export!"]);
    check(
        module(r#"(func (export "on_monster_turn"))"#),
        &["`on_monster_turn`", "(i32, i32) -> i64"],
    );
}

#[test]
fn what_is_not_webassembly_2() {
    check("hello", &["not valid WebAssembly", "mod.toml:1"]);
    check(&module("")[..40], &["not valid WebAssembly"]);
    check(wat("(memory 1 1 shared)"), &["not valid WebAssembly 2.0"]);
}

#[test]
fn too_much_memory_or_a_start_that_never_ends() {
    check(wat("(memory 1025)"), &["65 MiB", "limit of 64"]);
    check(module("(func $start (loop br 0)) (start $start)"), &["ran out of fuel as it started"]);
}

#[test]
fn a_damaged_cache_is_rebuilt() {
    let folder = Folder::with_own_cache();
    let first = folder.json("run --turns 20");
    let entries = files_in(&folder.path("home/cache"), "code");
    assert_eq!(entries.len(), 4);
    let sound = std::fs::read(&entries[0]).unwrap();
    let mut damaged = sound.clone();
    damaged[5_000..6_000].fill(0xcc);
    std::fs::write(&entries[0], damaged).unwrap();
    std::fs::write(&entries[1], &sound).unwrap();
    for description in files_in(&folder.path("home/cache"), "parts") {
        std::fs::write(description, [0; 40]).unwrap();
    }
    assert_eq!(folder.json("run --turns 20"), first);
    assert!(std::fs::read(&entries[0]).unwrap() == sound);
    assert!(std::fs::read(&entries[1]).unwrap() != sound, "another module's code is not taken");
}

#[test]
#[cfg(target_os = "linux")]
fn with_under_2_5_gb_of_addresses_a_run_is_the_same() {
    let folder = Folder::new();
    let output = std::process::Command::new("sh")
        .args(["-c", "ulimit -v 2400000 && exec \"$0\" run --turns 20 --json"])
        .arg(env!("CARGO_BIN_EXE_shiver"))
        .env("SHIVER_HOME", folder.path("home"))
        .output()
        .unwrap();
    let capped: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(capped, folder.json("run --turns 20"));
}
