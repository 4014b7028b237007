//! The ten mods under `tests/mods/buggy`, whose bugs `sim` misses and a hunt finds.
//!
//! `cargo xtask long hunt` measures that against the clock. Otherwise each hunt plays seeds by
//! their numbers, with all the time that it needs.

use crate::rig::{Folder, assert_has, is_long, repository, sized};
use serde_json::Value;
use std::time::{Duration, Instant};

struct Buggy {
    name: &'static str,
    cause: &'static str,
}

const MODS: [Buggy; 10] = [
    Buggy { name: "appraiser", cause: "panic" },
    Buggy { name: "fever", cause: "cascade" },
    Buggy { name: "grapnel", cause: "panic" },
    Buggy { name: "lightning", cause: "fuel" },
    Buggy { name: "puzzle_box", cause: "panic" },
    Buggy { name: "scavenger", cause: "refused" },
    Buggy { name: "shadow", cause: "growing" },
    Buggy { name: "skirmisher", cause: "panic" },
    Buggy { name: "sniper", cause: "panic" },
    Buggy { name: "tracker", cause: "panic" },
];

const TIME_ALLOWED: Duration = Duration::from_secs(60);

/// A folder that holds the mod `name`, with the module that all ten share.
fn folder_with(name: &str) -> Folder {
    let read = |path: &str| std::fs::read(repository("tests/mods/buggy").join(path)).unwrap();
    let folder = Folder::new();
    folder.write(&format!("{name}/mod.toml"), read(&format!("{name}/mod.toml")));
    folder.write(&format!("{name}/mod.wasm"), read("mod.wasm"));
    folder
}

/// The size of the scenario that a hunt with `flags` writes for the bug, if it finds it. That
/// scenario must fail in the same way, and must pass once the bug is fixed.
fn hunt(buggy: &Buggy, flags: &str) -> Option<Value> {
    let Buggy { name, cause, .. } = buggy;
    let folder = folder_with(name);
    let output = folder.shiver(&format!("hunt --mod {name} --out found --json {flags}"));
    let report: Value = serde_json::from_str(&output.stdout).expect(&output.stderr);
    let findings = report["findings"].as_array().unwrap();
    let [finding] = &findings[..] else {
        assert!(findings.is_empty(), "{name} has one bug: {findings:#?}");
        return None;
    };
    assert_eq!((&finding["mod"], &finding["cause"]), (&(*name).into(), &(*cause).into()));

    let run = format!("run {} --mod {name}", finding["scenario"].as_str().unwrap());
    let failed = folder.shiver(&run);
    assert_eq!(failed.status, 1, "{name}");
    if *cause != "growing" {
        assert_has(&failed.stderr, &[finding["detail"].as_str().unwrap()]);
    }
    folder.json(&format!("{run} --set {name}:fixed=true"));
    Some(finding["size"].clone())
}

fn is_small(size: &Value) -> bool {
    let limits = [("turns", 20), ("actors", 5), ("width", 15), ("height", 15)];
    limits.iter().all(|(field, limit)| size[field].as_u64().is_some_and(|value| value <= *limit))
}

#[test]
#[ignore = "needs `cargo xtask examples`"]
fn sampled_bugs_are_found_by_a_hunt_and_shrunk() {
    for buggy in MODS.iter().step_by(sized(2, 1)) {
        // Any change to the bundled mods changes what a seed plays, so there are seeds to spare.
        let on_seed =
            |seed: u64| hunt(buggy, &format!("--seeds {seed}..{} --seconds 3600", seed + 1));
        let size = (0..30).find_map(on_seed).unwrap_or_else(|| panic!("{} was missed", buggy.name));
        // It takes many turns to tell state that grows from state that levels off.
        assert!(is_small(&size) || buggy.cause == "growing", "{}: {size}", buggy.name);
    }
}

/// Has each bot in turn play a few more seeds on one core, until `time` has passed. Returns how many
/// turns that was, and fails at any fault.
fn survive_sim(name: &str, time: Duration, flags: &str) -> u64 {
    let folder = folder_with(name);
    let started = Instant::now();
    let mut turns = 0;
    for round in 0.. {
        // These shares give the three bots that move about the same time.
        for (bot, seeds) in [("idle", 1), ("random", 4), ("brawler", 24), ("tactician", 4)] {
            if bot == "idle" && round > 0 {
                continue;
            }
            let seeds = format!("{}..{}", round * seeds, (round + 1) * seeds);
            let report = folder
                .json(&format!("sim --mod {name} --bot {bot} --seeds {seeds} --jobs 1 {flags}"));
            assert_eq!(report["totals"]["faults"], serde_json::json!({}), "{name} with {bot}");
            turns += report["totals"]["turns"].as_u64().unwrap();
        }
        if started.elapsed() >= time {
            break;
        }
    }
    turns
}

#[test]
#[ignore = "needs `cargo xtask examples`"]
fn sim_misses_what_a_hunt_finds() {
    if !is_long() {
        assert!(survive_sim("tracker", Duration::ZERO, "--turns 100") > 0);
        return;
    }

    println!("\nEach sweep has one core for {TIME_ALLOWED:?}, and two sweeps run at a time.");
    std::thread::scope(|scope| {
        for half in MODS.chunks(MODS.len() / 2) {
            scope.spawn(move || {
                for Buggy { name, .. } in half {
                    println!(
                        "{name:<11} survives {} turns of sim",
                        survive_sim(name, TIME_ALLOWED, "")
                    );
                }
            });
        }
    });

    // A hunt uses all the time that it is given, so a short one is tried first.
    println!("Each hunt has two cores.");
    let mut sizes = Vec::new();
    for buggy in &MODS {
        let timed =
            |seconds| Some((seconds, hunt(buggy, &format!("--jobs 2 --seconds {seconds}"))?));
        match timed(8).or_else(|| timed(TIME_ALLOWED.as_secs())) {
            Some((seconds, size)) => {
                let Buggy { name, .. } = buggy;
                let [turns, actors, width, height] =
                    ["turns", "actors", "width", "height"].map(|field| &size[field]);
                println!(
                    "{name:<11} found within {seconds} s: {turns} turns, {actors} actors, {width} × {height}"
                );
                sizes.push(size);
            }
            None => println!("{:<11} not found", buggy.name),
        }
    }
    let small = sizes.iter().filter(|size| is_small(size)).count();
    println!("{} found, {small} of them small", sizes.len());
    assert!(sizes.len() >= 9 && small >= 8);
}

#[test]
#[ignore = "needs `cargo xtask examples`"]
fn the_manuals_walk_from_a_hunt_to_a_regression_test() {
    let page =
        std::fs::read_to_string(repository("docs/testing.md")).unwrap().replace("\r\n", "\n");
    let (_, page) = page.split_once("## From a hunt").unwrap();
    let block = |language: &str| {
        page.split("```").find_map(|block| block.strip_prefix(&format!("{language}\n"))).unwrap()
    };
    let folder = folder_with("tracker");
    let (command, shown) = block("console").split_once('\n').unwrap();
    let printed =
        folder.shiver(command.strip_prefix("$ shiver ").unwrap()).stdout.replace('\\', "/");
    // The map may lie either way up, and may have any tile that cannot be crossed.
    for line in shown.lines().filter(|line| *line != "[...]") {
        assert_has(&printed, &[line.trim_end_matches("3 × 1 cells")]);
    }

    folder.write("tracker/tests/across_water/scenario.toml", block("toml"));
    folder.write(
        "tracker/tests/as_found.toml",
        folder.read("found/tracker-tracker-panic/scenario.toml"),
    );
    assert_has(&folder.shiver("mod test tracker").stdout, &["0 passed; 2 failed"]);
    let manifest = String::from_utf8(folder.read("tracker/mod.toml")).unwrap();
    folder.write("tracker/mod.toml", manifest.replace("default = false", "default = true"));
    assert_eq!(folder.json("mod test tracker")["passed"], 2);
}
