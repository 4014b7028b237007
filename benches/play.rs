//! Playing in a terminal of 80 × 24: a key's time to its frame, the bytes sent, memory and idling.

use crate::rig::Folder;
use crate::tty::Tty;
use crate::{IMMORTAL, Result, heading, median, percentile, timed};
use shiver_sdk::Dice;
use std::time::Duration;

/// A walk of `KEYS` begins wherever a bot has got to after each of so many turns, so many times.
const WALKS: (usize, usize) = (300, 8);
const KEYS: usize = 200;

#[derive(Default)]
struct Figures {
    latencies: Vec<f64>,
    steps: Vec<f64>,
    resident: u64,
    idle_ticks: u64,
}

/// The `n`th word after `label` in a file that Linux keeps about the program.
fn about(tty: &Tty, file: &str, label: &str, n: usize) -> Result<u64> {
    let text = std::fs::read_to_string(format!("/proc/{}/{file}", tty.id()))?;
    let word = text.split_once(label).and_then(|(_, rest)| rest.split_whitespace().nth(n));
    Ok(word.ok_or("Linux does not say")?.parse()?)
}

/// Whether the log is as it was, and the player is drawn one cell on.
fn is_ordinary(before: &[String], after: &[String]) -> bool {
    let player = |rows: &[String]| {
        rows.iter().enumerate().find_map(|(y, row)| Some((row.chars().position(|c| c == '@')?, y)))
    };
    let places = player(before).zip(player(after));
    before[18..] == after[18..]
        && places.is_some_and(|((x, y), (u, v))| x.abs_diff(u) + y.abs_diff(v) == 1)
}

fn walk(folder: &Folder, save: &str, figures: &mut Figures) -> Result {
    let mut tty = Tty::start(folder.write("copy", folder.read(save)), "--mod m --save copy");
    let (dice, mut key) = (Dice::new(1), "d");
    tty.settles_on("HP");
    for _ in 0..KEYS {
        let (before, received) = (tty.rows(), tty.received);
        figures.latencies.push(timed(|| _ = tty.press(key).draws()).1);
        if is_ordinary(&before, &tty.rows()) {
            figures.steps.push((tty.received - received) as f64);
        } else {
            let choice = tty.screen().contains("choose").then_some(&["1", "2", "3"][..]);
            key = dice.pick(choice.unwrap_or(&["w", "a", "s", "d"])).unwrap();
            // Any animation is let finish, so that its frames are not taken for the next key's.
            tty.rests(Duration::from_millis(60));
        }
    }
    let ticks = |tty: &Tty| Result::Ok(about(tty, "stat", ")", 11)? + about(tty, "stat", ")", 12)?);
    let before = ticks(tty.rests(Duration::from_millis(200)))?;
    figures.idle_ticks += ticks(tty.rests(Duration::from_secs(1)))? - before;
    figures.resident = figures.resident.max(about(&tty, "status", "VmHWM:", 0)?);
    Ok(())
}

pub fn run() -> Result {
    let mut folder = Folder::new();
    folder.with_mod("m", IMMORTAL).write("home/settings.toml", "hints = false");
    for n in 0..WALKS.1 {
        folder.json(&format!("run --mod m --seed 2 --bot tactician --turns {} --save a", WALKS.0));
        folder.write(&n.to_string(), folder.read("a"));
    }
    heading(&[
        "`lamp` in a terminal",
        "Key to frame, ms: median, 99%",
        "Bytes a step: median, 90%",
        "Most resident, MB",
        "CPU while idle, ms",
    ]);
    for (title, variable) in [
        ("True colour", ("COLORTERM", "truecolor")),
        ("256 colours", ("TERM", "xterm-256color")),
        ("16 colours", ("TERM", "xterm")),
    ] {
        folder.variables = vec![variable];
        let mut figures = Figures::default();
        (0..WALKS.1).try_for_each(|n| walk(&folder, &n.to_string(), &mut figures))?;
        let Figures { latencies, steps, resident, idle_ticks } = figures;
        println!(
            "| {title} | {:.1}, {:.1} | {}, {} | {:.0} | {} |",
            median(latencies.clone()),
            percentile(99, latencies),
            median(steps.clone()),
            percentile(90, steps),
            resident as f64 * 1024e-6,
            idle_ticks * 10
        );
    }
    Ok(())
}
