//! Watches a run for faults, for brains that are refused again and again, and for growing state.

use super::calls::WatchedMods;
use super::symptom::Symptom;
use crate::lab::expect::RefusalStreaks;
use crate::world::{ModState, StateKey, World};
use shiver_sdk::Id;
use std::collections::BTreeMap;

/// A brain is stuck once it has been refused in this many turns in a row.
const MAX_REFUSALS: u32 = 10;
/// State is measured each time that this many turns have passed.
pub const MEASURING_PERIOD: u32 = 100;
/// State keeps growing if it gains [`MIN_GAIN`] bytes in each of this many periods in a row.
pub const GROWING_PERIODS: u32 = 10;
const MIN_GAIN: usize = 32;

pub struct Watcher {
    faults_seen: usize,
    refusals: RefusalStreaks,
    next_measuring_turn: u32,
    /// What each mod keeps for each thing, under a key whose name is the mod's id. A mod's state as
    /// a whole is no guide, since it rightly grows with each new monster and level.
    holdings: BTreeMap<StateKey, Holding>,
}

#[derive(Default)]
struct Holding {
    bytes: usize,
    largest_piece: Id,
    bytes_of_largest_piece: usize,
    /// In how many periods in a row it has grown, and its size before them.
    periods: u32,
    bytes_before: usize,
}

impl Watcher {
    /// If the run starts from a recording, the faults that are already in it do not count.
    pub fn new(world: &World) -> Self {
        Self {
            faults_seen: if world.turn == 0 { 0 } else { world.faults.len() },
            refusals: RefusalStreaks::default(),
            next_measuring_turn: world.turn + MEASURING_PERIOD,
            holdings: BTreeMap::new(),
        }
    }

    /// Looks at the world as it is at the start or after a command, and returns what is wrong.
    pub fn observe(&mut self, world: &World, mods: &WatchedMods) -> Vec<Symptom> {
        let mut symptoms: Vec<Symptom> =
            world.faults[self.faults_seen..].iter().map(Symptom::of_fault).collect();
        self.faults_seen = world.faults.len();

        self.refusals.observe(world);
        for streak in self.refusals.unbroken().filter(|streak| streak.turns == MAX_REFUSALS) {
            if let Some(brain) = mods.author_of_action(streak.actor) {
                symptoms.push(Symptom::of_refusals(streak, brain));
            }
        }

        if world.turn >= self.next_measuring_turn {
            self.next_measuring_turn += MEASURING_PERIOD;
            symptoms.extend(self.measure(world));
        }
        symptoms
    }

    /// Whether some state grew in the latest period, and has not yet done so for long enough.
    pub fn suspects_growth(&self) -> bool {
        self.holdings.values().any(|holding| (1..GROWING_PERIODS).contains(&holding.periods))
    }

    fn measure(&mut self, world: &World) -> Vec<Symptom> {
        let earlier = std::mem::replace(&mut self.holdings, holdings_in(world));
        let mut symptoms = Vec::new();
        for (key, holding) in &mut self.holdings {
            let Some(before) = earlier.get(key) else { continue };
            let gain = holding.bytes.saturating_sub(before.bytes);
            if gain < MIN_GAIN {
                continue;
            }
            holding.periods = before.periods + 1;
            holding.bytes_before =
                if before.periods == 0 { before.bytes } else { before.bytes_before };
            if holding.periods == GROWING_PERIODS {
                let turns = GROWING_PERIODS * MEASURING_PERIOD;
                let Holding { largest_piece, bytes_before, bytes, .. } = &*holding;
                let detail = format!(
                    "the state `{largest_piece}` grew steadily from {bytes_before} to {bytes} bytes in {turns} turns"
                );
                let limit = world.stored.size_of_mod(&key.name) - gain;
                let first_turn = world.turn - turns;
                symptoms.push(Symptom::of_growing_state(largest_piece, detail, first_turn, limit));
            }
        }
        symptoms
    }
}

fn holdings_in(world: &World) -> BTreeMap<StateKey, Holding> {
    let mut holdings: BTreeMap<StateKey, Holding> = BTreeMap::new();
    for (key, value) in world.stored.iter() {
        let holder = StateKey { name: key.name.owner().into(), ..key.clone() };
        let holding = holdings.entry(holder).or_default();
        let bytes = ModState::size(value);
        holding.bytes += bytes;
        if bytes > holding.bytes_of_largest_piece {
            holding.bytes_of_largest_piece = bytes;
            holding.largest_piece = key.name.clone();
        }
    }
    holdings
}
