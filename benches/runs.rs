//! Whole runs by the real program: sandboxed and native, on one core and two, and ten times as big.

use crate::rig::Folder;
use crate::{Result, heading, medians, timed};
use shiver_sdk::Dice;

const MODS: &str = "--mod repo:mods/core --mod repo:mods/lamp";
const ROUNDS: usize = 5;

/// The milliseconds of `line` with `more`, less those to start, which for `--native` are cargo's.
fn net(folder: &Folder, line: &str, more: &str) -> f64 {
    timed(|| folder.json(&format!("{line} {more}"))).1
        - timed(|| folder.json(&format!("{line} --turns 0 --seeds 0..1"))).1
}

pub fn run() -> Result {
    let folder = Folder::new();
    heading(&[
        "`lamp`, turns a second",
        "One core",
        "Two",
        "`--native`, one",
        "Journal, bytes a turn",
    ]);
    for (bot, seeds) in [("brawler", 40), ("tactician", 12)] {
        let (line, range) = (format!("sim --bot {bot} {MODS}"), format!("--seeds 0..{seeds}"));
        let runs = folder.json(&format!("{line} {range} --native"))["runs"].take();
        let turns: f64 = (0..seeds).filter_map(|seed| runs[seed]["turn"].as_f64()).sum();
        let rate = |flags| turns * 1e3 / net(&folder, &format!("{line} {flags}"), &range);
        let [one, two, native] = medians(
            ROUNDS,
            [&|| rate("--jobs 1"), &|| rate("--jobs 2"), &|| rate("--jobs 1 --native")],
        );
        let mut bytes = 0;
        for seed in 0..seeds {
            let saved = folder.json(&format!("run --bot {bot} --seed {seed} --save {bot}{seed}"));
            assert_eq!(saved["digest"], runs[seed]["digest"], "native and sandboxed runs differ");
            bytes += folder.path(&format!("{bot}{seed}")).metadata()?.len();
        }
        println!(
            "| `{bot}`, {seeds} runs | {one:.0} | {two:.0} ({:.2}×) | {native:.0} ({:.2}×) | {:.0} |",
            two / one,
            native / one,
            bytes as f64 / turns
        );
    }
    Ok(())
}

/// A field of 400 × 400 with scattered pillars and so many hunters, the player in the middle.
fn field(hunters: usize) -> String {
    let (dice, mut cells) = (Dice::new(1), vec!['.'; 400 * 400]);
    cells[200 * 400 + 200] = '@';
    for glyph in [vec!['#'; 8_000], vec!['h'; hunters]].concat() {
        let mut places = std::iter::repeat_with(|| dice.roll(0..=400 * 400 - 1) as usize);
        let place = places.find(|&place| cells[place] == '.').unwrap_or_default();
        cells[place] = glyph;
    }
    let rows: Vec<String> = cells.chunks(400).map(String::from_iter).collect();
    format!(
        "legend.h = {{ monster = 'skeleton', brain = 'core:hunter' }}
        player = {{ hp = 1000000, max_hp = 1000000 }}
        map = '''\n{}'''",
        rows.join("\n")
    )
}

pub fn scaling() -> Result {
    let folder = Folder::new();
    folder.write("200.toml", field(200)).write("2000.toml", field(2_000));
    heading(&["ms on 400 × 400", "200 hunters, 50 turns", "2,000 hunters", "500 turns"]);
    for (title, bot) in [("The player stands", "idle"), ("The player roams", "random")] {
        let time = |hunters, turns| {
            let line = format!("sim {hunters}.toml --bot {bot}");
            net(&folder, &line, &format!("--seeds 0..1 --turns {turns}"))
        };
        let [base, crowded, long] =
            medians(ROUNDS, [&|| time(200, 50), &|| time(2_000, 50), &|| time(200, 500)]);
        println!(
            "| {title} | {base:.0} | {crowded:.0} ({:.1}×) | {long:.0} ({:.1}×) |",
            crowded / base,
            long / base
        );
    }
    Ok(())
}
