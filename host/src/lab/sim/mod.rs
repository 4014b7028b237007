//! Plays many seeds on many threads. Each run depends on its seed alone, and the totals on the runs
//! alone, so neither the number of threads nor how a range is split can show in a result.

mod totals;

pub use totals::{Difference, Rate, Totals};

use super::Seeds;
use crate::content::{Content, hex};
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::game::{Library, Played};
use crate::loader::sandboxed_library;
use crate::world::{Outcome, World};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use shiver_sdk::{Id, Text};
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

/// Mods run on these threads, so their size must not depend on the platform.
const STACK_BYTES: usize = 16 << 20;

/// All that is kept of one run.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Run {
    #[serde(with = "digits")]
    pub seed: u64,
    pub turn: u32,
    pub outcome: Outcome,
    pub digest: Text,
    /// The deepest level that it reached.
    pub depth: i32,
    /// The last words of a run that is over.
    pub ending: Text,
    /// What the player took from each kind of monster, or other source.
    pub damage: BTreeMap<Id, u64>,
    pub fuel: BTreeMap<Id, u64>,
    /// How often each part faulted in each way.
    pub faults: BTreeMap<Text, u64>,
    /// Where each expectation that failed is written.
    pub failed: Vec<Text>,
}

/// Not every reader of JSON has 64-bit numbers.
mod digits {
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(seed: &u64, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(seed)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

impl Run {
    pub fn note(&mut self, played: &Played) {
        for crate::game::DamageTaken { source, amount } in &played.damage_taken {
            *self.damage.entry(source.clone().unwrap_or("other".into())).or_default() +=
                *amount as u64;
        }
        played
            .fuel
            .iter()
            .for_each(|(spender, fuel)| *self.fuel.entry(spender.clone()).or_default() += fuel);
    }

    pub fn finish(mut self, world: &World) -> Self {
        for fault in &world.faults {
            *self
                .faults
                .entry(format!("{} ({})", fault.part, fault.cause.words().0).into())
                .or_default() += 1;
        }
        let depth =
            world.elsewhere.values().map(|level| level.depth).fold(world.here.depth, i32::max);
        let (digest, ending) = (world.digest().into(), world.last_words.clone());
        Self {
            seed: world.seed,
            turn: world.turn,
            outcome: world.outcome,
            digest,
            depth,
            ending,
            ..self
        }
    }
}

/// Some runs, and what they were all played with.
#[derive(Debug, Serialize, Deserialize)]
pub struct Sweep {
    pub setup: BTreeMap<Text, Text>,
    /// In the order of their seeds.
    pub runs: Vec<Run>,
}

/// A hash of all that a library's mods define and all their code.
pub fn fingerprint(library: &Library) -> Text {
    hex(&Sha256::digest(shiver_sdk::wire::encode(&library.content.defs))[..8]).into()
}

/// Has `play` play each of `seeds`, on so many threads, each with a library of `content`. Under a
/// cap on addresses only some may have room for a sandbox, and those play them all.
pub fn sweep(
    content: &Content,
    cache: Option<&Path>,
    seeds: &Seeds,
    jobs: usize,
    play: &(dyn Fn(&Library, u64) -> Result<Run> + Sync),
) -> Result<Vec<Run>> {
    let next = AtomicU64::new(0);
    let work = || {
        let (library, mut runs) = (sandboxed_library(content.clone(), cache)?, Vec::new());
        for n in std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed))
            .take_while(|&n| n < seeds.count())
        {
            let seed = seeds.0.start() + n;
            runs.push((
                seed,
                play(&library, seed).inspect_err(|_| next.store(seeds.count(), Ordering::Relaxed)),
            ));
        }
        Ok::<_, Error>(runs)
    };
    let mut runs = std::thread::scope(|scope| {
        let spawn =
            |_| std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        let threads: std::io::Result<Vec<_>> =
            (0..seeds.count().min(jobs as u64)).map(spawn).collect();
        let threads = threads.map_err(|error| {
            Diagnostic::error(format!("cannot start a thread: {error}")).hint("lower --jobs")
        })?;
        let done = threads
            .into_iter()
            .map(|it| it.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        let joined = done.reduce(|all, more| match (all, more) {
            (Ok(mut all), Ok(more)) => {
                all.extend(more);
                Ok(all)
            }
            (all, more) => all.or(more),
        });
        joined.unwrap_or(Ok(Vec::new()))
    })?;
    runs.sort_by_key(|&(seed, _)| seed);
    let on_seed = |seed, error: Error| Error {
        problems: [
            vec![Diagnostic::error(format!("seed {seed} could not be played"))],
            error.problems,
        ]
        .concat(),
    };
    runs.into_iter().map(|(seed, run)| run.map_err(|error| on_seed(seed, error))).collect()
}

impl Sweep {
    /// The sweep that the shards at `paths`, each printed by `sim --json`, are the parts of.
    pub fn merge(paths: &[impl AsRef<Path>]) -> Result<Self, Diagnostic> {
        let mut whole = Self { setup: BTreeMap::new(), runs: Vec::new() };
        for path in paths.iter().map(AsRef::as_ref) {
            let unfit = |why: String| {
                Diagnostic::error(format!("{} cannot be merged: {why}", path.display()))
            };
            let text = crate::disk::read_text(
                path,
                crate::content::SizeLimit { mebibytes: 4096, subject: "a shard" },
            )?;
            let shard: Self = serde_json::from_str(&text).map_err(|error| {
                unfit(error.to_string()).hint("give it what `sim --json` printed")
            })?;
            if let Some((key, first)) =
                whole.setup.iter().find(|&(key, value)| shard.setup.get(key) != Some(value))
            {
                return Err(unfit(format!("its `{key}` is not {first}"))
                    .hint("play every shard with the same mods and flags"));
            }
            whole.setup = shard.setup;
            whole.runs.extend(shard.runs);
            whole.runs.sort_by_key(|run| run.seed);
            if let Some([run, _]) = whole.runs.array_windows().find(|[a, b]| a.seed == b.seed) {
                return Err(
                    unfit(format!("seed {} comes twice", run.seed)).hint("A..B leaves out B")
                );
            }
        }
        Ok(whole)
    }
}
