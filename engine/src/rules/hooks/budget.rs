//! What each mod has used in one command, and the limits on that.

use super::field_limits::{
    BYTES_PER_FIELD_CELL, EFFECTS_PER_FIELD_CELL, FUEL_PER_FIELD_CELL, MAX_FIELD_CELLS,
};
use super::incident::{Incident, last_fault};
use super::record_size::size_of_call;
use crate::content::ACTORS_PER_LEVEL;
use crate::rules::dice::DiceKey;
use crate::rules::hook_target::HookTarget;
use crate::rules::mods::CallFailure;
use crate::world::{Call, Cause, Fault, World};
use shiver_sdk::{Id, Text};
use std::collections::BTreeMap;

/// A limit on one mod's turn, which grows with the number of actors that are awake, and with the
/// cells of the fields for which the mod is called.
struct TurnLimit {
    base: u64,
    per_awake_actor: u64,
    per_field_cell: u64,
    /// What is counted, for the fault's message.
    unit: &'static str,
}

const FUEL: TurnLimit = TurnLimit {
    base: 100_000_000,
    per_awake_actor: 500_000,
    per_field_cell: FUEL_PER_FIELD_CELL,
    unit: "fuel",
};
const EFFECTS: TurnLimit = TurnLimit {
    base: 10_000,
    per_awake_actor: 50,
    per_field_cell: EFFECTS_PER_FIELD_CELL as u64,
    unit: "effects",
};
const RECORD_BYTES: TurnLimit = TurnLimit {
    base: 2 << 20,
    per_awake_actor: 2 << 10,
    per_field_cell: BYTES_PER_FIELD_CELL as u64,
    unit: "bytes of calls and replies",
};

/// No more cells of fields than this add to a mod's limits in one turn.
const MAX_FIELD_CELLS_PER_TURN: u64 = 2 * MAX_FIELD_CELLS as u64;
/// What a call costs of the turn's fuel at the least, for the host's share of it.
const MIN_FUEL_PER_CALL: u64 = 1_000;
/// After this many faults in one turn, a part is not called for the rest of the turn.
const MAX_FAULTS_PER_PART: u32 = 8;
/// After this many faults in one turn, none of a mod's parts is called for the rest of the turn.
const MAX_FAULTS_PER_MOD: u32 = 32;
/// In one command, a mod's generators together get the fuel of this many calls.
const GENERATOR_FULL_CALLS: u64 = 5;
/// However little fuel they burn, a mod's generators are called at most this often in one command.
const MAX_GENERATOR_CALLS: u64 = 100;
/// Generators' fuel is counted in shares of what one call is given, since that differs between
/// levels.
const SHARES_PER_CALL: u64 = 1_000;

/// Whether a hook may be called.
pub enum Admission {
    Allowed,
    /// This is the call that finds the mod over a limit, and it gets the fault.
    OverLimit(CallFailure),
    /// The part or its mod has had its fault already.
    Skipped,
}

/// What one mod has used.
#[derive(Default)]
struct ModUsage {
    fuel: u64,
    effects: u64,
    record_bytes: u64,
    field_cells: u64,
    faults: u32,
    /// Whether it went over a limit, and is not to be called again in this command.
    is_stopped: bool,
    generator_shares: u64,
    are_generators_stopped: bool,
}

pub struct TurnBudget {
    turn: u32,
    awake_actors: u64,
    mods: BTreeMap<String, ModUsage>,
    faults_by_part: BTreeMap<Id, u32>,
    calls_by_dice_key: BTreeMap<u64, u32>,
    incidents: Vec<Incident>,
    total_fuel: u64,
    fuel_by_spender: BTreeMap<Id, u64>,
    /// Whether a hook that decides damage has used its dice, or is too old to say.
    pub may_have_rolled: bool,
}

impl TurnLimit {
    fn with(&self, awake_actors: u64, field_cells: u64) -> u64 {
        self.base + self.per_awake_actor * awake_actors + self.per_field_cell * field_cells
    }

    fn failure(&self, awake_actors: u64, field_cells: u64, cause: Cause) -> CallFailure {
        let limit = self.with(awake_actors, field_cells);
        let detail = format!("the mod is over its limit of {limit} {} for this turn", self.unit);
        CallFailure::new(cause, detail)
    }
}

impl TurnBudget {
    pub fn new(world: &World, turn: u32) -> Self {
        let awake_actors = world.here.actors.values().filter(|actor| !actor.asleep).count();
        Self::with_awake_actors(turn, awake_actors)
    }

    /// The budget that the next command would start with, for a preview of it.
    pub fn for_coming_turn(world: &World) -> Self {
        Self::new(world, world.turn + 1)
    }

    /// A budget for a single call, which no limit on the turn will stop.
    pub fn for_one_call(turn: u32) -> Self {
        Self::with_awake_actors(turn, ACTORS_PER_LEVEL)
    }

    fn with_awake_actors(turn: u32, awake_actors: usize) -> Self {
        Self {
            turn,
            awake_actors: awake_actors as u64,
            mods: BTreeMap::new(),
            faults_by_part: BTreeMap::new(),
            calls_by_dice_key: BTreeMap::new(),
            incidents: Vec::new(),
            total_fuel: 0,
            may_have_rolled: false,
            fuel_by_spender: BTreeMap::new(),
        }
    }

    pub fn turn(&self) -> u32 {
        self.turn
    }

    /// Calls `job` with the usage of the mod that `part` belongs to.
    fn with_usage<T>(&mut self, part: &Id, job: impl FnOnce(&mut ModUsage) -> T) -> T {
        // Looking first saves making a key for every call.
        match self.mods.get_mut(part.owner()) {
            Some(usage) => job(usage),
            None => job(self.mods.entry(part.owner().into()).or_default()),
        }
    }

    /// `field_cells` is the size of the field, if this is a field's turn.
    pub(super) fn admit(&mut self, part: &Id, field_cells: usize) -> Admission {
        if self.faults_by_part.get(part).is_some_and(|&faults| faults >= MAX_FAULTS_PER_PART) {
            return Admission::Skipped;
        }
        let awake_actors = self.awake_actors;
        self.with_usage(part, |usage| {
            if usage.is_stopped {
                return Admission::Skipped;
            }
            usage.field_cells =
                (usage.field_cells + field_cells as u64).min(MAX_FIELD_CELLS_PER_TURN);
            if usage.fuel < FUEL.with(awake_actors, usage.field_cells) {
                return Admission::Allowed;
            }
            usage.is_stopped = true;
            Admission::OverLimit(FUEL.failure(awake_actors, usage.field_cells, Cause::Fuel))
        })
    }

    /// Generators have fuel of their own, apart from the turn's.
    pub(super) fn admit_generator(&mut self, part: &Id) -> Admission {
        self.with_usage(part, |usage| {
            if usage.generator_shares < GENERATOR_FULL_CALLS * SHARES_PER_CALL {
                return Admission::Allowed;
            }
            if usage.are_generators_stopped {
                return Admission::Skipped;
            }
            usage.are_generators_stopped = true;
            let detail = format!(
                "the mod's generators are over the limit of {MAX_GENERATOR_CALLS} calls, \
                 or {GENERATOR_FULL_CALLS} calls' fuel, for this turn"
            );
            Admission::OverLimit(CallFailure::new(Cause::Fuel, detail))
        })
    }

    pub(super) fn charge_fuel(&mut self, part: &Id, fuel: u64) {
        let fuel = fuel.max(MIN_FUEL_PER_CALL);
        self.with_usage(part, |usage| usage.fuel += fuel);
        self.total_fuel += fuel;
    }

    /// Charges a generator that used `fuel_used` of its `fuel_given`.
    pub(super) fn charge_generator(&mut self, part: &Id, fuel_used: u64, fuel_given: u64) {
        let fewest_shares = GENERATOR_FULL_CALLS * SHARES_PER_CALL / MAX_GENERATOR_CALLS;
        let shares = (fuel_used * SHARES_PER_CALL / fuel_given).max(fewest_shares);
        self.with_usage(part, |usage| usage.generator_shares += shares);
    }

    /// Charges for effects that give the host as much to do as `count` plain ones.
    pub fn charge_effects(&mut self, part: &Id, count: usize) -> Result<(), CallFailure> {
        self.charge(part, &EFFECTS, count, |usage| &mut usage.effects)
    }

    pub(super) fn charge_record_bytes(
        &mut self,
        part: &Id,
        bytes: usize,
    ) -> Result<(), CallFailure> {
        self.charge(part, &RECORD_BYTES, bytes, |usage| &mut usage.record_bytes)
    }

    fn charge(
        &mut self,
        part: &Id,
        limit: &TurnLimit,
        amount: usize,
        counter: fn(&mut ModUsage) -> &mut u64,
    ) -> Result<(), CallFailure> {
        let awake_actors = self.awake_actors;
        self.with_usage(part, |usage| {
            let field_cells = usage.field_cells;
            let used = counter(usage);
            *used += amount as u64;
            if *used <= limit.with(awake_actors, field_cells) {
                return Ok(());
            }
            usage.is_stopped = true;
            Err(limit.failure(awake_actors, field_cells, Cause::Cascade))
        })
    }

    /// All the fuel that has been charged so far.
    pub fn total_fuel(&self) -> u64 {
        self.total_fuel
    }

    /// Notes fuel for the reports. `spender` is a kind of monster, or else a part.
    pub(super) fn report_fuel(&mut self, spender: &Id, fuel: u64) {
        *self.fuel_by_spender.entry(spender.clone()).or_default() += fuel;
    }

    pub fn take_fuel_report(&mut self) -> BTreeMap<Id, u64> {
        std::mem::take(&mut self.fuel_by_spender)
    }

    /// Counts a call whose dice have `key`, and returns how many such calls came before it.
    pub fn count_call(&mut self, key: DiceKey) -> u32 {
        let calls = self.calls_by_dice_key.entry(key.0).or_default();
        *calls += 1;
        *calls - 1
    }

    pub fn add_fault(
        &mut self,
        target: &HookTarget,
        hook: &str,
        failure: CallFailure,
        call: Option<Call>,
    ) {
        self.with_usage(&target.part, |usage| {
            usage.faults += 1;
            if usage.faults >= MAX_FAULTS_PER_MOD {
                usage.is_stopped = true;
            }
        });
        *self.faults_by_part.entry(target.part.clone()).or_default() += 1;

        let fault = Box::new(Fault {
            part: target.part.clone(),
            hook: hook.into(),
            turn: self.turn,
            cause: failure.cause,
            detail: Text::clipped(&failure.detail),
            actor: target.owner.actor,
            backtrace: failure.backtrace,
        });
        let call = call.filter(|call| self.charge_unanswered(call).is_ok()).map(Box::new);
        self.incidents.push(Incident::Faulted { fault, call });
    }

    pub(super) fn add_benched_call(&mut self, call: Call) {
        if self.charge_unanswered(&call).is_ok() {
            self.incidents.push(Incident::Benched(Box::new(call)));
        }
    }

    /// Charges for the record of a call that has no reply.
    fn charge_unanswered(&mut self, call: &Call) -> Result<(), CallFailure> {
        self.charge_record_bytes(&call.part, size_of_call(call.occasion.as_ref()))
    }

    /// The latest fault that is yet to be recorded.
    pub fn last_fault(&self) -> Fault {
        last_fault(&self.incidents).cloned().unwrap_or_default()
    }

    pub fn take_incidents(&mut self) -> Vec<Incident> {
        std::mem::take(&mut self.incidents)
    }
}
