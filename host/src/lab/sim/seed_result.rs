//! What a sweep keeps of the run on one seed.

use crate::diagnostic::Result;
use crate::game::{DamageTaken, Library, Played};
use crate::lab::fuel::{FuelMeter, FuelReport};
use crate::lab::run_plan::RunPlan;
use crate::world::{Outcome, World};
use serde::{Deserialize, Serialize};
use shiver_sdk::{Id, Text};
use std::collections::BTreeMap;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
// A malformed shard is reported in terms of its `runs`, and not by the name of this type.
#[serde(expecting = "struct Run")]
pub struct SeedResult {
    #[serde(with = "seed_as_string")]
    pub seed: u64,
    pub turn: u32,
    pub outcome: Outcome,
    pub digest: Text,
    /// The depth of the deepest level that the run reached.
    pub depth: i32,
    /// The last words of a run that is over.
    pub ending: Text,
    /// The damage that the player took from each kind of monster, or other source.
    pub damage: BTreeMap<Id, u64>,
    pub fuel: BTreeMap<Id, u64>,
    /// This is empty unless the sweep measured it.
    #[serde(default, skip_serializing_if = "FuelReport::is_empty")]
    pub fuel_by_part: FuelReport,
    /// How often each part faulted in each way.
    pub faults: BTreeMap<Text, u64>,
    /// The location of each expectation that failed.
    pub failed: Vec<Text>,
}

impl SeedResult {
    /// Plays `plan` on `seed`.
    pub fn play(plan: &RunPlan, library: &Library, seed: u64, measures_fuel: bool) -> Result<Self> {
        if !measures_fuel {
            return Self::play_and_watch(plan, library, seed, |_| {});
        }
        let mut library = library.clone();
        let meter = FuelMeter::attach(&mut library);
        let result = Self::play_and_watch(plan, &library, seed, |turn| meter.finish_turn(turn))?;
        Ok(Self { fuel_by_part: meter.take_report(seed), ..result })
    }

    /// `on_turn` is told how many turns are finished, at the start and after each command.
    fn play_and_watch(
        plan: &RunPlan,
        library: &Library,
        seed: u64,
        on_turn: impl Fn(u32),
    ) -> Result<Self> {
        let mut game = plan.open(library, Some(seed), None)?;
        on_turn(game.world().turn);
        let mut result = Self::default();
        let failures = plan.play(&mut game, library, |played| {
            result.record_command(played);
            on_turn(played.turn);
        })?;

        for failure in failures {
            result.failed.push(failure.location.into());
        }
        result.record_end(game.world());
        Ok(result)
    }

    fn record_command(&mut self, played: &Played) {
        for DamageTaken { source, amount } in &played.damage_taken {
            let source = source.clone().unwrap_or("other".into());
            *self.damage.entry(source).or_default() += *amount as u64;
        }
        for (spender, fuel) in &played.fuel {
            *self.fuel.entry(spender.clone()).or_default() += fuel;
        }
    }

    fn record_end(&mut self, world: &World) {
        self.seed = world.seed;
        self.turn = world.turn;
        self.outcome = world.outcome;
        self.digest = world.digest().into();
        self.ending = world.last_words.clone();

        self.depth = world.here.depth;
        for level in world.elsewhere.values() {
            self.depth = self.depth.max(level.depth);
        }
        for fault in &world.faults {
            let label = format!("{} ({})", fault.part, fault.cause.name());
            *self.faults.entry(label.into()).or_default() += 1;
        }
    }
}

/// Writes a seed as a string, because not every reader of JSON has 64-bit numbers.
mod seed_as_string {
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(seed: &u64, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(seed)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
