//! Plays the runs of a sweep, and reads what the summary and the ledger say of each.

use crate::error::{Result, TaskError};
use crate::repository::root;
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::process::Command;

/// No bot needs nearly so many, so a run that lasts this long is stuck.
const MAX_TURNS: &str = "12000";

pub struct Run {
    pub seed: usize,
    pub summary: Value,
    /// The rest of each of the ledger's lines, by the line's name.
    ledger: BTreeMap<String, String>,
}

impl Run {
    pub fn outcome(&self) -> &str {
        self.summary["outcome"].as_str().unwrap_or_default()
    }

    pub fn number(&self, name: &str) -> f64 {
        self.ledger.get(name).and_then(|value| value.parse().ok()).unwrap_or(0.0)
    }

    pub fn set(&self, name: &str) -> BTreeSet<&str> {
        self.ledger.get(name).map(|ids| ids.split_whitespace().collect()).unwrap_or_default()
    }

    pub fn killer(&self) -> &str {
        let killer =
            messages(&self.summary).rev().find_map(|line| line.strip_prefix("You were killed by "));
        let killer = killer.unwrap_or("something else").trim_end_matches('.');
        // He is one monster under two names.
        if killer.ends_with("Keeper") { "The Keeper" } else { killer }
    }
}

fn messages(summary: &Value) -> impl DoubleEndedIterator<Item = &str> {
    summary["messages"].as_array().into_iter().flatten().filter_map(Value::as_str)
}

/// The runs of the first `seeds` seeds, in order. Each core plays a share of them.
pub fn play_all(program: &str, bot: &str, seeds: usize) -> Result<Vec<Run>> {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let mut runs = Vec::new();
    std::thread::scope(|scope| {
        let mut shares = Vec::new();
        for first in 0..cores {
            let share = (first..seeds).step_by(cores).map(|seed| play(program, bot, seed));
            shares.push(scope.spawn(|| share.collect::<Result<Vec<Run>>>()));
        }
        for share in shares {
            runs.extend(share.join().expect("playing a run does not panic")?);
        }
        Result::<()>::Ok(())
    })?;
    runs.sort_by_key(|run| run.seed);
    Ok(runs)
}

fn play(program: &str, bot: &str, seed: usize) -> Result<Run> {
    let mut command = Command::new(program);
    command.args([
        "run",
        "--json",
        "--bot",
        bot,
        "--turns",
        MAX_TURNS,
        "--seed",
        &seed.to_string(),
    ]);
    for folder in ["mods/lamp", "benches/ledger"] {
        command.arg("--mod").arg(root().join(folder));
    }
    let output = command.output().map_err(|cause| TaskError::io(program.as_ref(), cause))?;
    let summary: Value = serde_json::from_slice(&output.stdout).unwrap_or_default();
    if summary["outcome"].is_null() {
        let said = [output.stdout, output.stderr].concat();
        return Err(TaskError::Sweep {
            problem: format!("seed {seed}: {}", String::from_utf8_lossy(&said)),
        });
    }

    let mut ledger = BTreeMap::new();
    for line in messages(&summary) {
        if let Some((name, value)) =
            line.strip_prefix("Ledger ").and_then(|rest| rest.split_once(' '))
        {
            ledger.insert(name.to_owned(), value.to_owned());
        }
    }
    Ok(Run { seed, summary, ledger })
}
