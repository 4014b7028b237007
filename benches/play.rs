//! Measures play in an 80 × 24 terminal: a key's time to its frame, bytes sent, memory and idling.

use crate::measure::{IMMORTAL_PLAYERS, Result, median, percentile, print_heading, timed};
use crate::rig::Folder;
use crate::tty::Tty;
use shiver_sdk::Dice;
use std::time::Duration;

/// A bot plays one long run, and each walk begins at another point of it.
const WALKS: usize = 8;
const TURNS_BETWEEN_WALKS: usize = 300;
const KEYS_PER_WALK: usize = 200;
/// The log takes up the screen from this row down.
const FIRST_LOG_ROW: usize = 18;
/// Linux counts a process's time on the CPU in ticks of this length.
const MILLISECONDS_PER_TICK: u64 = 10;

/// A kind of terminal, and the environment variable that announces it.
struct TerminalKind {
    title: &'static str,
    variable: &'static str,
    value: &'static str,
}

const TERMINAL_KINDS: [TerminalKind; 3] = [
    TerminalKind { title: "True colour", variable: "COLORTERM", value: "truecolor" },
    TerminalKind { title: "256 colours", variable: "TERM", value: "xterm-256color" },
    TerminalKind { title: "16 colours", variable: "TERM", value: "xterm" },
];

#[derive(Default)]
pub struct WalkSamples {
    pub milliseconds_per_key: Vec<f64>,
    bytes_per_step: Vec<f64>,
    peak_resident_kibibytes: u64,
    idle_ticks: u64,
}

pub fn run() -> Result {
    let mut folder = Folder::new();
    folder.with_mod("m", IMMORTAL_PLAYERS).write("home/settings.toml", "hints = false");
    for walk in 0..WALKS {
        folder.json(&format!(
            "run --mod m --seed 2 --bot tactician --turns {TURNS_BETWEEN_WALKS} --save a"
        ));
        folder.write(&walk.to_string(), folder.read("a"));
    }

    print_heading(&[
        "`lamp` in a terminal",
        "Key to frame, ms: median, 99%",
        "Bytes a step: median, 90%",
        "Most resident, MB",
        "CPU while idle, ms",
    ]);
    for terminal in TERMINAL_KINDS {
        folder.variables = vec![(terminal.variable, terminal.value)];
        let mut samples = WalkSamples::default();
        for walk in 0..WALKS {
            measure_walk(&folder, &walk.to_string(), &mut samples)?;
        }
        println!(
            "| {} | {:.1}, {:.1} | {}, {} | {:.0} | {} |",
            terminal.title,
            median(&samples.milliseconds_per_key),
            percentile(99, &samples.milliseconds_per_key),
            median(&samples.bytes_per_step),
            percentile(90, &samples.bytes_per_step),
            samples.peak_resident_kibibytes as f64 * 1024e-6,
            samples.idle_ticks * MILLISECONDS_PER_TICK
        );
    }
    Ok(())
}

/// Walks about in a copy of `save`, in a new direction whenever a key does more or less than step.
pub fn measure_walk(folder: &Folder, save: &str, samples: &mut WalkSamples) -> Result {
    folder.write("copy", folder.read(save));
    let mut tty = Tty::start(folder, "--mod m --save copy");
    let dice = Dice::new(1);
    let mut key = "d";
    tty.settles_on("HP");

    for _ in 0..KEYS_PER_WALK {
        let rows_before = tty.rows();
        let bytes_before = tty.received;
        let frame = timed(|| {
            tty.press(key).draws();
        });
        samples.milliseconds_per_key.push(frame.milliseconds);

        if is_ordinary_step(&rows_before, &tty.rows()) {
            samples.bytes_per_step.push((tty.received - bytes_before) as f64);
        } else {
            let is_in_encounter = tty.screen().contains("choose");
            let keys: &[&str] =
                if is_in_encounter { &["1", "2", "3"] } else { &["w", "a", "s", "d"] };
            key = dice.pick(keys).unwrap();
            // Any animation is let finish, so that its frames are not taken for the next key's.
            tty.rests(Duration::from_millis(60));
        }
    }

    tty.rests(Duration::from_millis(200));
    let ticks_before = cpu_ticks(&tty)?;
    tty.rests(Duration::from_secs(1));
    samples.idle_ticks += cpu_ticks(&tty)? - ticks_before;

    let resident = read_proc_number(&tty, "status", "VmHWM:", 0)?;
    samples.peak_resident_kibibytes = samples.peak_resident_kibibytes.max(resident);
    Ok(())
}

/// Whether the log is as it was, and the player is drawn one cell on.
fn is_ordinary_step(before: &[String], after: &[String]) -> bool {
    let Some((old_x, old_y)) = find_player(before) else { return false };
    let Some((new_x, new_y)) = find_player(after) else { return false };
    let distance = old_x.abs_diff(new_x) + old_y.abs_diff(new_y);
    before[FIRST_LOG_ROW..] == after[FIRST_LOG_ROW..] && distance == 1
}

/// The column and the row of the player's glyph.
fn find_player(rows: &[String]) -> Option<(usize, usize)> {
    for (y, row) in rows.iter().enumerate() {
        if let Some(x) = row.chars().position(|glyph| glyph == '@') {
            return Some((x, y));
        }
    }
    None
}

fn cpu_ticks(tty: &Tty) -> Result<u64> {
    // The fields are counted from the end of the program's name, which is in brackets.
    let user_ticks = read_proc_number(tty, "stat", ")", 11)?;
    let system_ticks = read_proc_number(tty, "stat", ")", 12)?;
    Ok(user_ticks + system_ticks)
}

/// The word at `index` after `label`, in a file that Linux keeps about the program.
pub fn read_proc_number(tty: &Tty, file: &str, label: &str, index: usize) -> Result<u64> {
    let text = std::fs::read_to_string(format!("/proc/{}/{file}", tty.id()))?;
    let (_, after_label) = text.split_once(label).ok_or("Linux does not say")?;
    let word = after_label.split_whitespace().nth(index).ok_or("Linux does not say")?;
    Ok(word.parse()?)
}
