//! Times whole runs by the real program: sandboxed and native, on one core and on two, and beside
//! the first release.

use crate::measure::{Result, medians, print_heading, timed};
use crate::rig::Folder;
use serde_json::Value;
use std::ffi::OsStr;
use std::process::Command;

const MODS: &str = "--mod repo:mods/core --mod repo:mods/lamp";
const FROZEN_MODS: &str = "--mod repo:tests/frozen/core.shiver --mod repo:tests/frozen/lamp.shiver";
const ROUNDS: usize = 5;

pub fn run() -> Result {
    let folder = Folder::new().optimising();
    print_heading(&[
        "`lamp`, turns a second",
        "One core",
        "Two",
        "`--native`, one",
        "Journal, bytes a turn",
    ]);
    measure_bot(&folder, "brawler", 20)?;
    measure_bot(&folder, "tactician", 6)?;
    compare_with_first_release(&folder)
}

/// Has both programs play the frozen packs, on which they must agree.
fn compare_with_first_release(folder: &Folder) -> Result {
    let Some(first_release) = std::env::var_os("SHIVER_FIRST_RELEASE") else {
        println!("\nTo compare with the first release, set SHIVER_FIRST_RELEASE to its program.");
        return Ok(());
    };
    print_heading(&["The frozen `lamp`, turns a second", "The first release", "This one"]);
    for (bot, seeds) in [("brawler", 20), ("tactician", 4)] {
        let line = format!("sim {FROZEN_MODS} --bot {bot} --seeds 0..{seeds} --jobs 1 --json");
        let play = |program: &OsStr| {
            let output = folder.prepare(&mut Command::new(program), &line).output().unwrap();
            let report: Value = serde_json::from_slice(&output.stdout).unwrap();
            let runs = report["runs"].as_array().unwrap().iter();
            runs.map(|run| (run["turn"].as_f64().unwrap(), run["digest"].clone()))
                .collect::<Vec<_>>()
        };
        let this_release = OsStr::new(env!("CARGO_BIN_EXE_shiver"));
        let runs = play(this_release);
        assert_eq!(runs, play(&first_release));
        let turns: f64 = runs.iter().map(|(turn, _)| turn).sum();
        let rate = |program| turns * 1e3 / timed(|| play(program)).milliseconds;
        let [first, this] = medians(ROUNDS, [&|| rate(&first_release), &|| rate(this_release)]);
        println!("| `{bot}`, {seeds} runs | {first:.0} | {this:.0} ({:.2}×) |", this / first);
    }
    Ok(())
}

/// Prints the row for `bot`, which plays one run on each of `seed_count` seeds.
fn measure_bot(folder: &Folder, bot: &str, seed_count: usize) -> Result {
    let sim = format!("sim --bot {bot} {MODS}");
    let seeds = format!("--seeds 0..{seed_count}");
    let native_runs = folder.json(&format!("{sim} {seeds} --native"))["runs"].take();
    let turns: f64 = (0..seed_count).filter_map(|seed| native_runs[seed]["turn"].as_f64()).sum();

    let turns_per_second =
        |flags| turns * 1e3 / time_without_startup(folder, &format!("{sim} {flags}"), &seeds);
    let [one_core, two_cores, native] = medians(
        ROUNDS,
        [&|| turns_per_second("--jobs 1"), &|| turns_per_second("--jobs 2"), &|| {
            turns_per_second("--jobs 1 --native")
        }],
    );

    let mut journal_bytes = 0;
    for seed in 0..seed_count {
        let save = format!("{bot}{seed}");
        let run = folder.json(&format!("run --bot {bot} --seed {seed} --save {save}"));
        assert_eq!(run["digest"], native_runs[seed]["digest"], "native and sandboxed runs differ");
        journal_bytes += folder.path(&save).metadata()?.len();
    }
    println!(
        "| `{bot}`, {seed_count} runs | {one_core:.0} | {two_cores:.0} ({:.2}×) | {native:.0} ({:.2}×) | {:.0} |",
        two_cores / one_core,
        native / one_core,
        journal_bytes as f64 / turns
    );
    Ok(())
}

/// The milliseconds of the command `sim` with the flags `workload`, less those that it takes to
/// start. With `--native`, starting includes a run of cargo.
pub fn time_without_startup(folder: &Folder, sim: &str, workload: &str) -> f64 {
    let whole = timed(|| folder.json(&format!("{sim} {workload}"))).milliseconds;
    let startup = timed(|| folder.json(&format!("{sim} --turns 0 --seeds 0..1"))).milliseconds;
    whole - startup
}
