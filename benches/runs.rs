//! Times whole runs by the real program: sandboxed and native, on one core and on two.

use crate::measure::{Result, medians, print_heading, timed};
use crate::rig::Folder;

const MODS: &str = "--mod repo:mods/core --mod repo:mods/lamp";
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
    measure_bot(&folder, "brawler", 40)?;
    measure_bot(&folder, "tactician", 12)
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
