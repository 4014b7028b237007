//! Applies the events that concern the run as a whole.

use super::checks::{MAX_COUNT, require};
use super::levels;
use crate::content::Definitions;
use crate::world::state::game_def;
use crate::world::state::longest_shine;
use crate::world::{Fault, FaultCount, LogLine, Outcome, ProfileWrite, WorldError, WorldState};
use shiver_sdk::wire::Bytes;
use shiver_sdk::{Id, Scope, Signal, Text};
use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

/// How many lines the log keeps. The recording has them all.
const MAX_LOG_LINES: usize = 10_000;

pub fn set_definitions(state: &mut WorldState, defs: &Definitions) -> Result<(), WorldError> {
    state.game = game_def(defs, &state.game_id)?;
    state.level_order.follow(&state.game);
    state.longest_shine = state.longest_shine.max(longest_shine(defs));
    state.defs = Arc::new(defs.clone());
    levels::refresh_definitions(state)
}

pub fn record_fault(state: &mut WorldState, fault: &Fault) {
    state.faults.push(fault.clone());
    // A generator is retried, a migration waits for a new build, and a game's rules must not change
    // for good in mid-run. So none of those is benched.
    let is_rules = state.game.rules.as_deref() == Some(&fault.part);
    if !is_rules && !matches!(&*fault.hook, "on_generate_level" | "on_migrate") {
        state.fault_counts.entry(fault.part.clone()).or_default().add(fault.turn);
    }
}

pub fn note_profile_write(state: &mut WorldState, name: &Id, addition: &Option<Bytes>) {
    let stored = state.stored.get(&state.state_key(Scope::Profile, name.clone()));
    let write = ProfileWrite {
        number: state.profile_writes.count.saturating_add(1),
        state_version: state.defs.mod_info(name.owner()).map_or(0, |info| info.state_version),
        value: addition.clone().unwrap_or_else(|| Bytes(stored.cloned().unwrap_or_default())),
        is_addition: addition.is_some(),
    };
    state.profile_writes.add(name, write);
}

pub fn unbench(counts: &mut BTreeMap<Id, FaultCount>, part: &Id) {
    counts.remove(part);
}

pub fn add_to_log(log: &mut VecDeque<LogLine>, line: LogLine) {
    if log.len() == MAX_LOG_LINES {
        log.pop_front();
    }
    log.push_back(line);
}

pub fn reserve_ids(next_id: &mut u32, new_next_id: u32) -> Result<(), WorldError> {
    require((*next_id..MAX_COUNT).contains(&new_next_id), "ids run backwards or out")?;
    *next_id = new_next_id;
    Ok(())
}

pub fn end_turn(state: &mut WorldState) -> Result<(), WorldError> {
    require(state.turn < MAX_COUNT, "there are too many turns")?;
    state.turn += 1;
    state.encounters.choices_this_turn = 0;
    state.encounters.last_result = None;
    state.here.threats.retain(|_, until| *until > state.turn);
    state.here.attackers.retain(|pos, _| state.here.threats.contains_key(pos));
    for scope in std::mem::take(&mut state.removed_this_turn) {
        state.stored.remove_scope(scope);
    }
    Ok(())
}

pub fn end_run(state: &mut WorldState, won: bool, text: &Text) -> Result<(), WorldError> {
    require(!state.is_over(), "the run ends twice")?;
    state.outcome = if won { Outcome::Won } else { Outcome::Dead };
    state.last_words = text.clone();
    Ok(())
}

pub fn set_flag(flags: &mut BTreeMap<Id, i32>, flag: &Id, value: i32) {
    if value == 0 {
        flags.remove(flag);
    } else {
        flags.insert(flag.clone(), value);
    }
}

pub fn set_timer(timers: &mut BTreeMap<u32, Vec<Signal>>, due: u32, signal: &Signal) {
    timers.entry(due).or_default().push(signal.clone());
}

pub fn remove_earliest_timers(timers: &mut BTreeMap<u32, Vec<Signal>>) -> Result<(), WorldError> {
    let removed = timers.pop_first();
    require(removed.is_some(), "no timer is set")
}
