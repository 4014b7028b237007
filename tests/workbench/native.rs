//! Mods as shared libraries. The modules are left as they are, since all of these are built.

use crate::rig::{Folder, assert_has};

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
