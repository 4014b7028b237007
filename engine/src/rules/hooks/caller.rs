//! Calls one hook: admits it, gives it its view, charges for it and checks its reply.

use super::brains::can_call;
use super::budget::{Admission, TurnBudget};
use super::call_dice::{dice_key, preview_dice_key};
use super::field_limits::{FUEL_PER_FIELD_CELL, field_cells};
use super::intercept::{Interceptor, intercept_action};
use super::queries::{HookQueries, NestedCalls};
use super::record_size::{size_of_call, size_of_reply};
use super::reply::AcceptedReply;
use super::reply_check::check_reply;
use crate::rules::dice::DiceKey;
use crate::rules::effects::{Checker, Costs};
use crate::rules::hook_target::{BrainChain, HookTarget};
use crate::rules::mods::{CallFailure, CallOptions, Mods};
use crate::world::{Call, Cause, World};
use shiver_sdk::abi::{Choice, Occasion, Perception, Reply, View};
use shiver_sdk::facts::{perceive, perceive_briefly};
use shiver_sdk::wire::Bytes;
use shiver_sdk::{Action, ActorId, Refusal};
use std::cell::RefCell;

/// The fuel for one call, its queries included.
const FUEL_PER_CALL: u64 = 10_000_000;
/// A generator gets this much, and `GENERATOR_FUEL_PER_CELL` more for each cell of its level.
const GENERATOR_FUEL: u64 = 200_000_000;
const GENERATOR_FUEL_PER_CELL: u64 = 1_000;
/// How deep events may cause events.
const MAX_DEPTH: u32 = 64;
/// Making the cached distance maps again counts as one effect for this many cells of the level.
const CELLS_PER_UNIT_OF_WORK: usize = 1024;

/// The means to call hooks on a world.
#[derive(Clone, Copy)]
pub struct HookCaller<'a> {
    world: &'a World,
    mods: &'a dyn Mods,
    /// It is shared, because a query can call one hook while another is running.
    budget: &'a RefCell<TurnBudget>,
    /// How many events led to the call.
    depth: u32,
    is_preview: bool,
    /// Previews with different numbers here have different dice.
    sample: u32,
}

impl<'a> HookCaller<'a> {
    pub fn new(world: &'a World, mods: &'a dyn Mods, budget: &'a RefCell<TurnBudget>) -> Self {
        Self { world, mods, budget, depth: 0, is_preview: false, sample: 0 }
    }

    /// A caller for calls that `depth` events have led to.
    pub fn at_depth(self, depth: u32) -> Self {
        Self { depth, ..self }
    }

    /// A caller for calls that are only to see what would happen. Each has other dice and an
    /// instance of its own, and its fault is not recorded.
    pub fn previewing(self) -> Self {
        Self { is_preview: true, ..self }
    }

    /// A caller for one of many previews of the same thing.
    pub fn sampling(self, sample: u32) -> Self {
        Self { sample, ..self.previewing() }
    }

    /// Calls a hook with its stored memory. Returns `None` if it faulted or was not called, and
    /// nothing is to come of it.
    pub fn call(
        &self,
        target: &HookTarget,
        occasion: Occasion,
        chain: BrainChain,
    ) -> Option<AcceptedReply> {
        // Two calls that would have the same dice are told apart by their order.
        let mut nth = 0;
        if !self.is_preview && !matches!(occasion, Occasion::MonsterTurn(_)) {
            let key = self.dice_key(target, &occasion);
            nth = self.budget.borrow_mut().count_call(key);
        }
        if can_call(self.world, &target.part) {
            return self.call_with(target, occasion, self.stored_memory(target), nth, chain);
        }
        if !self.is_preview && self.world.defs.has_mod(target.part.owner()) {
            self.budget.borrow_mut().add_benched_call(target.call_record(occasion, nth, chain));
        }
        None
    }

    pub fn stored_memory(&self, target: &HookTarget) -> Vec<u8> {
        let key = self.world.state_key(target.scope, target.part.clone());
        self.world.stored.get(&key).cloned().unwrap_or_default()
    }

    /// Calls a hook with `memory`, as the `nth` call just like it, even if its part is benched. A
    /// brain's perception is filled in here, since how much it holds depends on the brain's module.
    pub fn call_with(
        &self,
        target: &HookTarget,
        mut occasion: Occasion,
        memory: Vec<u8>,
        nth: u32,
        chain: BrainChain,
    ) -> Option<AcceptedReply> {
        let hook = occasion.hook();
        match self.admit(target, &occasion) {
            Admission::Allowed => {}
            Admission::Skipped => return None,
            Admission::OverLimit(failure) => {
                self.add_fault(target, hook, failure, None);
                return None;
            }
        }

        if let Occasion::MonsterTurn(perception) = &mut occasion {
            **perception = self.perception_of(target)?;
        }
        let is_in_turn = is_part_of_turn(&occasion);
        let view = View {
            part: target.part.clone(),
            turn: if is_in_turn { self.budget.borrow().turn() } else { 0 },
            dice: self.dice_key(target, &occasion).and(nth).0,
            next_id: if is_in_turn { self.world.next_id.max(chain.next_id) } else { 0 },
            memory: Bytes(memory),
            occasion,
            owner: target.owner.clone(),
        };
        let checker = Checker { world: self.world, mods: self.mods, mod_id: target.part.owner() };
        let queries = HookQueries::new(self, &checker, &view, chain);
        let options = CallOptions { fuel: fuel_for(&view.occasion), throwaway: self.is_preview };
        let result = self.mods.call(&view, options, &queries);
        let advisers = queries.into_advisers();
        self.charge_fuel(&view, result.fuel_used, options.fuel);

        let failure = match result.reply {
            Err(failure) => failure,
            Ok(mut reply) => match self.check_and_charge(&checker, &view, &mut reply, &advisers) {
                Ok(Costs { new_ids, .. }) => {
                    if matches!(view.occasion, Occasion::Use(_) | Occasion::Effect(_)) {
                        self.budget.borrow_mut().may_have_rolled |= !reply.is_certain;
                    }
                    let next_id = new_ids.last().map_or(view.next_id, |last| last + 1);
                    let call = target.call_record(view.occasion, nth, chain);
                    return Some(AcceptedReply { call, reply, new_ids, next_id, advisers });
                }
                Err(failure) => {
                    self.mods.discard(target.part.owner());
                    failure
                }
            },
        };
        // A cascade comes of the whole turn, so making this one call again could not show it.
        let call = match failure.cause {
            Cause::Cascade => None,
            _ => Some(target.call_record(view.occasion, nth, chain)),
        };
        self.add_fault(target, hook, failure, call);
        None
    }

    /// What would come of `action`, once behaviours had been asked.
    pub fn preview_action(&self, actor: ActorId, action: Action) -> Result<Action, Refusal> {
        intercept_action(&mut self.previewing(), actor, action)
    }

    fn perception_of(&self, brain: &HookTarget) -> Option<Perception> {
        let actor = brain.owner.actor?;
        if self.mods.takes_brief_views(brain.part.owner()) {
            perceive_briefly(self.world, actor)
        } else {
            perceive(self.world, actor)
        }
    }

    fn admit(&self, target: &HookTarget, occasion: &Occasion) -> Admission {
        match occasion {
            Occasion::Generate(_) => self.budget.borrow_mut().admit_generator(&target.part),
            Occasion::Migrate(..) => Admission::Allowed,
            _ => self.budget.borrow_mut().admit(&target.part, field_cells(occasion)),
        }
    }

    fn dice_key(&self, target: &HookTarget, occasion: &Occasion) -> DiceKey {
        if self.is_preview {
            return preview_dice_key(self.world, target).and(self.sample);
        }
        dice_key(self.world, self.budget.borrow().turn(), target, occasion)
    }

    fn charge_fuel(&self, view: &View, fuel_used: u64, fuel_given: u64) {
        let mut budget = self.budget.borrow_mut();
        match view.occasion {
            Occasion::Generate(_) => budget.charge_generator(&view.part, fuel_used, fuel_given),
            Occasion::Migrate(..) => {}
            _ => budget.charge_fuel(&view.part, fuel_used),
        }
        // A brain's fuel is reported under the kind of monster that it thought for.
        let mut spender = &view.part;
        if let Occasion::MonsterTurn(_) = view.occasion
            && let Some(actor) = view.owner.actor.and_then(|id| self.world.actor(id))
        {
            spender = &actor.kind;
        }
        budget.report_fuel(spender, fuel_used);
    }

    fn check_and_charge(
        &self,
        checker: &Checker,
        view: &View,
        reply: &mut Reply,
        advisers: &[AcceptedReply],
    ) -> Result<Costs, CallFailure> {
        let costs = check_reply(checker, view, reply, advisers)
            .map_err(|why| CallFailure::new(Cause::Reply, why))?;
        if self.is_preview {
            return Ok(costs);
        }

        let mut budget = self.budget.borrow_mut();
        if costs.work > 0 {
            if self.depth >= MAX_DEPTH {
                let detail = format!("events caused events {MAX_DEPTH} deep, which is the limit");
                return Err(CallFailure::new(Cause::Cascade, detail));
            }
            let mut work = costs.work;
            if costs.invalidates_maps {
                work += self.world.here.bounds().area() / CELLS_PER_UNIT_OF_WORK;
            }
            budget.charge_effects(&view.part, work)?;
        }
        if is_part_of_turn(&view.occasion) {
            let bytes = size_of_call(Some(&view.occasion)) + size_of_reply(reply);
            budget.charge_record_bytes(&view.part, bytes)?;
        }
        Ok(costs)
    }

    fn add_fault(&self, target: &HookTarget, hook: &str, failure: CallFailure, call: Option<Call>) {
        if !self.is_preview {
            self.budget.borrow_mut().add_fault(target, hook, failure, call);
        }
    }
}

/// Making a level and migrating state must not depend on when they happen, and have their own
/// limits.
fn is_part_of_turn(occasion: &Occasion) -> bool {
    !matches!(occasion, Occasion::Generate(_) | Occasion::Migrate(..))
}

fn fuel_for(occasion: &Occasion) -> u64 {
    match occasion {
        Occasion::Generate(brief) => {
            GENERATOR_FUEL + GENERATOR_FUEL_PER_CELL * brief.level.bounds.area() as u64
        }
        _ => FUEL_PER_CALL + FUEL_PER_FIELD_CELL * field_cells(occasion) as u64,
    }
}

/// A caller by itself only hears a behaviour's choice. Whatever else the behaviour asks for is
/// dropped.
impl Interceptor for HookCaller<'_> {
    fn world(&self) -> &World {
        self.world
    }

    fn mods(&self) -> &dyn Mods {
        self.mods
    }

    fn ask(&mut self, behaviour: &HookTarget, occasion: Occasion) -> Option<Choice> {
        self.call(behaviour, occasion, BrainChain::default())?.reply.choice
    }
}

impl NestedCalls for HookCaller<'_> {
    fn call_brain(
        &self,
        brain: &HookTarget,
        occasion: Occasion,
        chain: BrainChain,
    ) -> Option<AcceptedReply> {
        self.call(brain, occasion, chain)
    }

    fn preview_action(&self, actor: ActorId, action: Action) -> Result<Action, Refusal> {
        HookCaller::preview_action(self, actor, action)
    }

    fn total_fuel(&self) -> u64 {
        self.budget.borrow().total_fuel()
    }
}
