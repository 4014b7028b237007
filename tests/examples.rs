//! The mods under `mods/examples`, alone and all together.

use crate::rig::{Folder, Run, assert_has, cache_folder, files_in, repository};
use shiver::unstable::disk::Disk;
use shiver::unstable::game::Request;
use shiver::unstable::loader::load_library;
use std::path::PathBuf;

fn examples() -> Vec<String> {
    let manifests = files_in(&repository("mods/examples"), "toml");
    let name = |path: &PathBuf| path.parent().unwrap().file_name().unwrap().display().to_string();
    let names: Vec<String> = manifests
        .iter()
        .filter(|path| {
            path.ends_with("mod.toml") && !path.starts_with(repository("mods/examples/lua"))
        })
        .map(name)
        .collect();
    assert!(!names.is_empty());
    names
}

fn all_mods() -> String {
    examples().iter().map(|name| format!(" --mod repo:mods/examples/{name}")).collect()
}

#[test]
#[ignore = "needs `cargo xtask examples`"]
fn every_scenario_passes_alone_and_with_every_other_example() {
    let folder = Folder::new();
    let is_short = |name: &String| ["keen", "rats"].contains(&name.as_str());
    let names: Vec<String> = examples().into_iter().filter(|name| !is_short(name)).collect();
    assert!(!names.is_empty());
    for name in names {
        let scenarios = files_in(&repository(&format!("mods/examples/{name}/tests")), "toml");
        assert!(!scenarios.is_empty());
        for path in scenarios {
            let line = format!(
                "run repo:mods/examples/{name}/tests/{}",
                path.file_name().unwrap().display()
            );
            for line in [line.clone(), line + &all_mods()] {
                assert_eq!(folder.json(&line)["faults"], serde_json::json!([]), "{line}");
            }
        }
    }
}

#[test]
#[ignore = "needs `cargo xtask examples`"]
fn the_default_game_can_be_won_with_all_of_them() {
    let folder = Folder::new();
    folder.with_mod(
        "giant",
        "patch.monster.'lamp:lamplighter' = { hp = 9999, attack = 2, speed = 200 }",
    );
    let folders = examples().into_iter().map(|name| repository(&format!("mods/examples/{name}")));
    let mods: Vec<PathBuf> = folders.chain([folder.path("giant")]).collect();
    let library = load_library(&mods, Some(&cache_folder())).unwrap();
    assert!(library.content.warnings.is_empty());
    let mut log = String::new();
    for seed in 0..3 {
        let request = Request { seed: Some(seed), ..Request::default() };
        let mut run = Run(request.open(&library, &Disk).unwrap());
        let summary = run.play_with_bot("brawler", 20_000).0.summary();
        assert_eq!(summary.outcome, shiver::Outcome::Won, "{seed}");
        assert!(run.world().elsewhere.contains_key("caves:grotto"));
        assert_eq!(run.faults(), [""; 0]);
        log += &summary.messages.concat();
    }
    assert_has(&log, &["grey wolf", "snatches", "loses its nerve", "starving", "the rat"]);
}

#[test]
fn the_lua_versions_pass_the_scenarios_of_the_rust_ones() {
    let folder = Folder::new();
    for name in ["wolves", "thief", "caves", "belfry"] {
        let copy = |from: &std::path::Path, to: &str| {
            _ = folder.write(&format!("{name}/{to}"), std::fs::read(from).unwrap())
        };
        let [rust, lua] =
            ["", "lua/"].map(|language| repository(&format!("mods/examples/{language}{name}")));
        copy(&lua.join("mod.toml"), "mod.toml");
        copy(&lua.join("scripts/main.lua"), "scripts/main.lua");
        assert_eq!(
            folder.read(&format!("{name}/mod.toml")),
            std::fs::read(rust.join("mod.toml")).unwrap()
        );
        let scenarios = files_in(&rust.join("tests"), "toml");
        for path in &scenarios {
            copy(path, &format!("tests/{}", path.file_name().unwrap().display()));
        }
        assert_eq!(folder.json(&format!("mod test {name}"))["passed"], scenarios.len());
        assert_eq!(folder.json(&format!("mod check {name}"))["problems"], serde_json::json!([]));
    }
}

#[test]
fn ten_lines_of_data_add_a_monster_to_the_default_game() {
    let text = std::fs::read_to_string(repository("mods/examples/rats/mod.toml")).unwrap();
    assert!(text.lines().count() <= 10);
    let folder = Folder::new();
    let has_rats = |seed: &u64| {
        let summary =
            folder.json(&format!("run --seed {seed} --turns 0 --mod repo:mods/examples/rats"));
        summary["actors"].to_string().contains("rats:rat")
    };
    assert!((0..10).filter(has_rats).count() >= 4);
}

#[test]
fn one_line_changes_the_heros_critical_chance() {
    let folder = Folder::new();
    let post = "legend.p = { monster = 'skeleton', brain = 'core:idle', hp = 99999 }";
    folder.write(
        "s.toml",
        format!("game = 'lamp'\nmap = '@p'\nkeys = '{}'\n{post}", "d".repeat(404)),
    );
    let crits = |line| folder.json(line)["messages"].to_string().matches("critically").count();
    assert!(crits("run s.toml").abs_diff(20) < 12);
    assert!(crits("run s.toml --mod repo:mods/examples/keen").abs_diff(200) < 30);
}
