//! Plays a sweep, which is one run on each of many seeds, or merges one from its shards.

use super::parallel::play_in_parallel;
use super::seed_result::SeedResult;
use crate::content::{Content, SizeLimit, hex};
use crate::diagnostic::{Diagnostic, Result};
use crate::disk::read_text;
use crate::game::{Library, Setup};
use crate::lab::run_plan::RunPlan;
use crate::lab::seeds::SeedRange;
use crate::world::World;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use shiver_sdk::{Text, wire};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

const SHARD_LIMIT: SizeLimit = SizeLimit { mebibytes: 4096, subject: "a shard" };

/// Some runs, and what they were all played with.
#[derive(Debug, Serialize, Deserialize)]
pub struct Sweep {
    /// Everything but the seed that could change a run. Shards merge only if this is the same.
    pub setup: BTreeMap<Text, Text>,
    /// The runs are in the order of their seeds.
    pub runs: Vec<SeedResult>,
}

/// A sweep whose first run is known to open.
pub struct PreparedSweep<'a> {
    plan: &'a RunPlan<'a>,
    seeds: &'a SeedRange,
    content: Content,
    setup: BTreeMap<Text, Text>,
    /// The warnings from opening the first run.
    pub warnings: Vec<Diagnostic>,
    /// Whether each run is to report the fuel of every part.
    pub measures_fuel: bool,
}

impl<'a> PreparedSweep<'a> {
    /// Opens the first run, so that a mistake in the flags or the scenario is reported once, and
    /// not as the fault of some seed.
    ///
    /// This uses up `library`, because the threads have sandboxes of their own and may need the
    /// address space that its sandbox holds.
    pub fn new(plan: &'a RunPlan<'a>, library: Library, seeds: &'a SeedRange) -> Result<Self> {
        let first_game = plan.open(&library, Some(seeds.first()), None)?;
        let setup = describe_setup(plan, &library.content, first_game.world());
        let warnings = first_game.warnings().to_vec();
        Ok(Self { plan, seeds, content: library.content, setup, warnings, measures_fuel: false })
    }

    /// Plays every seed, and calls `after_run` after each. The default for `jobs` is one thread for
    /// each core, and `cache` is the folder for compiled code.
    pub fn play(
        self,
        jobs: Option<usize>,
        cache: Option<&Path>,
        after_run: impl Fn() + Sync,
    ) -> Result<Sweep> {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let play_seed = |library: &Library, seed| {
            let result = SeedResult::play(self.plan, library, seed, self.measures_fuel)?;
            after_run();
            Ok(result)
        };
        let jobs = jobs.unwrap_or(cores);
        let runs = play_in_parallel(&self.content, cache, self.seeds, jobs, &play_seed)?;
        Ok(Sweep { setup: self.setup, runs })
    }
}

fn describe_setup(plan: &RunPlan, content: &Content, first_world: &World) -> BTreeMap<Text, Text> {
    let scenario = match plan.scenario {
        Some(scenario) => format!("{:08x}", crc32fast::hash(&wire::encode(&scenario.script()))),
        None => "none".into(),
    };
    let turns = match plan.turns {
        Some(turns) => turns.to_string(),
        None => "default".into(),
    };
    // This one hash covers all that the mods define and all their code.
    let mods = hex(&Sha256::digest(wire::encode(&content.defs))[..8]);
    let settings = serde_json::json!(first_world.defs.chosen).to_string();

    BTreeMap::from([
        ("game".into(), first_world.game_id.to_string().into()),
        ("scenario".into(), scenario.into()),
        ("bot".into(), plan.bot.unwrap_or("none").into()),
        ("turns".into(), turns.into()),
        ("mods".into(), mods.into()),
        ("settings".into(), settings.into()),
    ])
}

impl Sweep {
    /// Joins the shards at `paths`, each of which `sim --json` printed, into one sweep.
    pub fn merge(paths: &[PathBuf]) -> Result<Self, Diagnostic> {
        let mut whole = Self { setup: BTreeMap::new(), runs: Vec::new() };
        for path in paths {
            whole.add_shard(path)?;
        }
        Ok(whole)
    }

    fn add_shard(&mut self, path: &Path) -> Result<(), Diagnostic> {
        let cannot_merge = |why: String, hint: &str| {
            Diagnostic::error(format!("{} cannot be merged: {why}", path.display())).hint(hint)
        };
        let text = read_text(path, SHARD_LIMIT)?;
        let shard: Self = serde_json::from_str(&text).map_err(|error| {
            cannot_merge(error.to_string(), "give it what `sim --json` printed")
        })?;

        for (key, value) in &self.setup {
            if shard.setup.get(key) != Some(value) {
                let why = format!("its `{key}` is not {value}");
                return Err(cannot_merge(why, "play every shard with the same mods and flags"));
            }
        }

        self.setup = shard.setup;
        self.runs.extend(shard.runs);
        self.runs.sort_by_key(|run| run.seed);
        for [run, next] in self.runs.array_windows() {
            if run.seed == next.seed {
                let why = format!("seed {} comes twice", run.seed);
                return Err(cannot_merge(why, "A..B leaves out B"));
            }
        }
        Ok(())
    }
}
