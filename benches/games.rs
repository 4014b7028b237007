//! Compares a game in Lua with one in Rust: a key's time to its frame, and the time to make a level.

use crate::measure::{IMMORTAL_PLAYERS, Result, median, percentile, print_heading, timed};
use crate::play::{WalkSamples, measure_walk};
use crate::rig::Folder;
use shiver::unstable::disk::load_content;

const WALKS: usize = 5;
const TURNS_BETWEEN_WALKS: usize = 120;
const SEEDS: usize = 5;

pub fn run() -> Result {
    let mut folder = Folder::new();
    folder.variables.push(("COLORTERM", "truecolor"));
    let immortal_robber = "patch.monster.'tallow:robber' = { hp = 1000000, max_hp = 1000000 }";
    folder.with_mod("m", &format!("{IMMORTAL_PLAYERS}\n{immortal_robber}"));
    folder.write("home/settings.toml", "hints = false");

    print_heading(&[
        "Milliseconds",
        "Key to frame: median, 99%",
        "Launch and make a level: median, most",
    ]);
    for (game, bot) in [("lamp", "tactician"), ("tallow", "prowler")] {
        let mut samples = WalkSamples::default();
        for _ in 0..WALKS {
            folder.json(&format!(
                "run --mod m --game {game} --seed 2 --bot {bot} --turns {TURNS_BETWEEN_WALKS} --save {game}"
            ));
            measure_walk(&folder, game, &mut samples)?;
        }
        let keys = &samples.milliseconds_per_key;
        let levels = time_levels(&folder, game)?;
        println!(
            "| `{game}` | {:.1}, {:.1} | {:.0}, {:.0} |",
            median(keys),
            percentile(99, keys),
            median(&levels),
            percentile(100, &levels)
        );
    }
    Ok(())
}

/// The time of a whole `shiver run` that only makes one level, for each level of the mod `owner`.
fn time_levels(folder: &Folder, owner: &str) -> Result<Vec<f64>> {
    let content = load_content(&[])?;
    let mut samples = Vec::new();
    for (level, _) in content.defs.levels.iter().filter(|(id, _)| id.owner() == owner) {
        for seed in 0..SEEDS {
            folder.write("s.toml", format!("level = '{level}'\nseed = {seed}\nturns = 0"));
            samples.push(timed(|| folder.json("run s.toml")).milliseconds);
        }
    }
    Ok(samples)
}
