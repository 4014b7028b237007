//! Mods as shared libraries. The modules are left as they are, since all of these are built.

use crate::rig::{Folder, assert_has, cache_folder, files_in};
use shiver::unstable::disk::load_content;
use shiver::unstable::sandbox::new_sandbox;
use std::env::consts::DLL_EXTENSION;
use std::process::Command;

#[test]
#[ignore = "builds shared libraries"]
fn the_bundled_mods_give_the_same_digests_native_and_sandboxed() {
    let folder = Folder::new();
    let mods = "--mod repo:mods/core --mod repo:mods/classic --mod repo:mods/lamp --mod repo:mods/gauntlet";
    for flags in [
        "--game lamp",
        "--game lamp --bot random",
        "--bot tactician",
        "--game classic",
        "--game gauntlet",
    ] {
        let digests = |native: &str| {
            let report =
                folder.json(&format!("sim {flags} --seeds 0..15 --turns 200 {mods} {native}"));
            assert_eq!(report["runs"].as_array().unwrap().len(), 15);

            // Only the sandbox counts fuel, so the fuel shows where the code really ran.
            let fuel = &report["totals"]["fuel"];
            let used_fuel = fuel.as_object().unwrap().values().any(|amount| amount != 0);
            assert_eq!(used_fuel, native.is_empty(), "sim {flags} {native}: {fuel}");

            report["runs"]
                .as_array()
                .unwrap()
                .iter()
                .map(|run| run["digest"].clone())
                .collect::<Vec<_>>()
        };
        assert_eq!(digests("--native"), digests(""));
    }
}

#[test]
#[ignore = "needs `cargo xtask examples`"]
fn hidden_state_shows_as_a_difference_and_a_panic_is_caught() {
    let folder = Folder::new();
    let run = |brain: &str, native: &str| {
        folder.write("s.toml", format!("turns = 3\nmap = '@.m'\nlegend.m = {{ monster = 'skeleton', brain = 'faulty:{brain}' }}"));
        folder.shiver(&format!("run s.toml --mod repo:tests/mods/faulty {native}"))
    };
    let native = run("counter", "--native");
    let sandboxed = run("counter", "");
    assert_ne!(native.stdout.lines().last(), sandboxed.stdout.lines().last());
    assert_has(&native.stderr, &["no sandbox", "[faulty:counter] call 3"]);
    assert_has(
        &run("panicker", "--native").stderr,
        &["panicked on turn 3", "the moon is in the wrong house"],
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_library_that_does_not_load_is_told_with_the_loaders_reason() {
    let folder = Folder::new();
    let mut modules = load_content(&[]).unwrap().modules;
    modules.truncate(1);
    modules[0].native_library = Some(folder.write("a.so", [b'a'; 999]).path("a.so"));
    for _ in 0..3 {
        let error = new_sandbox(&modules, Some(&cache_folder())).err().unwrap();
        assert_has(&error.to_string(), &["cannot load", "a.so", "invalid ELF header"]);
    }
    assert_eq!(files_in(&folder.path("shiver-loaded"), "so").len(), 1, "only the last copy stays");
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs the WebAssembly target"]
fn a_library_names_its_variables_and_leaves_nothing_in_the_temporary_folder() {
    let folder = Folder::new();
    folder.json("mod new ghoul");
    std::fs::create_dir(folder.path("tmp")).unwrap();
    for _ in 0..2 {
        let mut command = Command::new(env!("CARGO_BIN_EXE_shiver"));
        let line = "run ghoul/tests/chase.toml --mod ghoul --native";
        let output = folder.prepare(&mut command, line).env("TMPDIR", folder.path("tmp")).output();
        assert!(output.as_ref().unwrap().status.success(), "{output:?}");
    }
    assert_eq!(folder.path("tmp").read_dir().unwrap().count(), 0);

    let libraries = files_in(&folder.path("ghoul/target"), DLL_EXTENSION);
    assert_eq!(libraries.len(), 2, "there is the library, and the last run's copy: {libraries:?}");
    // Only debug information holds the name of a local variable.
    let library = std::fs::read(&libraries[0]).unwrap();
    assert!(library.windows(6).any(|bytes| bytes == b"\0prey\0"));
}
