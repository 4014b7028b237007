//! Calls hooks during a command, records their replies and makes what they ask for happen.

use super::changes::run::store_state;
use super::changes::{Changes, Checkpoint};
use super::consequences::{HookRunner, settle};
use super::dice::DiceKey;
use super::effects;
use super::event_log::EventLog;
use super::hook_target::{BrainChain, HookTarget};
use super::hooks::{
    AcceptedReply, HookCaller, Incident, Interceptor, TurnBudget, intercept_effect,
};
use super::mods::{CallFailure, Mods};
use crate::world::{Call, Decision, Fault, Tone, Word, World, WorldError, WorldEvent};
use shiver_sdk::abi::{Choice, Occasion, Owner};
use shiver_sdk::wire::Bytes;
use shiver_sdk::{DamageSource, Effect, Event, Id, Refusal};
use std::cell::RefCell;
use std::collections::BTreeMap;

/// Copying the world counts as one effect for this many cells, and for this many actors, items and
/// pieces of state.
const CELLS_PER_UNIT_OF_COPYING: usize = 1024;
const THINGS_PER_UNIT_OF_COPYING: usize = 32;

/// What came of a command.
#[derive(Debug, Default)]
pub struct CommandResult {
    /// What is to be recorded; empty if nothing happened.
    pub events: Vec<WorldEvent>,
    pub refusal: Option<Refusal>,
    /// The fuel burnt by each kind of monster, and by each part that is not a brain.
    pub fuel: BTreeMap<Id, u64>,
}

/// What came of calling a hook.
pub enum HookOutcome {
    /// It faulted, or was not called.
    Failed,
    NoChoice,
    Chose(Choice),
}

/// What a reply that has been recorded still has to do to the world.
pub struct PendingReply {
    target: HookTarget,
    memory: Option<Bytes>,
    effects: Vec<Effect>,
    /// What its damage comes from, unless it says.
    source: DamageSource,
}

pub struct Dispatcher<'a> {
    pub changes: Changes<'a>,
    mods: &'a dyn Mods,
    budget: RefCell<TurnBudget>,
    /// Whether what hooks ask for now may have to be undone, because a use may yet be refused.
    pub may_undo: bool,
    /// How things stood before the first such reply. It is taken only then, since it is a copy.
    undo_point: Option<Box<Checkpoint>>,
}

impl<'a> Dispatcher<'a> {
    /// Starts a command that is labelled with `turn`. Every mod gets fresh memory.
    pub fn new(world: &'a mut World, mods: &'a dyn Mods, turn: u32) -> Self {
        mods.refresh();
        let budget = RefCell::new(TurnBudget::new(world, turn));
        Self {
            changes: Changes::new(world, mods, turn),
            mods,
            budget,
            may_undo: false,
            undo_point: None,
        }
    }

    pub fn world(&self) -> &World {
        self.changes.world()
    }

    pub fn mods(&self) -> &'a dyn Mods {
        self.mods
    }

    pub fn log(&mut self) -> &mut EventLog<'a> {
        &mut self.changes.log
    }

    /// Whether nothing more is to happen, because the run has ended or the rules have failed.
    pub fn is_over(&self) -> bool {
        self.changes.log.is_over()
    }

    /// Whether hooks may still be called and effects applied.
    pub fn can_go_on(&self) -> bool {
        !self.is_over() && !self.changes.log.is_full()
    }

    /// Calls hooks without carrying out their replies. Follow it with [`Self::record_incidents`].
    pub fn caller(&self) -> HookCaller<'_> {
        HookCaller::new(self.world(), self.mods, &self.budget)
            .at_depth(self.changes.reactions.depth)
    }

    /// Calls a hook, and makes what it asks for happen.
    pub fn run_hook(&mut self, target: &HookTarget, occasion: Occasion) -> HookOutcome {
        self.run_hook_in_chain(target, occasion, BrainChain::default())
    }

    /// Does what [`Self::run_hook`] does, for a brain that may wrap others.
    pub fn run_hook_in_chain(
        &mut self,
        target: &HookTarget,
        occasion: Occasion,
        chain: BrainChain,
    ) -> HookOutcome {
        if !self.can_go_on() {
            return HookOutcome::Failed;
        }
        let accepted = self.caller().call(target, occasion, chain);
        self.record_incidents();
        let Some(accepted) = accepted else { return HookOutcome::Failed };

        let outcome = match &accepted.reply.choice {
            Some(choice) => HookOutcome::Chose(choice.clone()),
            None => HookOutcome::NoChoice,
        };
        let is_refused_use = matches!(accepted.call.occasion, Some(Occasion::Use(_)))
            && matches!(accepted.reply.choice, Some(Choice::Refuse(_)));
        if is_refused_use {
            self.record_decisions(accepted, &mut Vec::new());
            return outcome;
        }

        let changes_something =
            !accepted.reply.effects.is_empty() || accepted.reply.memory.is_some();
        if self.may_undo && self.undo_point.is_none() && changes_something {
            self.set_undo_point(target, &accepted.call.hook);
        }
        let pending = self.record_reply(accepted);
        self.carry_out(pending);
        outcome
    }

    /// Copies the world, at the cost of the mod whose reply makes that necessary.
    fn set_undo_point(&mut self, target: &HookTarget, hook: &str) {
        let level = &self.world().here;
        let things = level.actors.len() + level.items.len() + self.world().stored.len();
        let work =
            level.bounds().area() / CELLS_PER_UNIT_OF_COPYING + things / THINGS_PER_UNIT_OF_COPYING;
        if let Err(failure) = self.budget.get_mut().charge_effects(&target.part, work) {
            self.blame(target, hook, failure);
        }
        self.undo_point = Some(self.changes.checkpoint().into());
    }

    /// Undoes what hooks have asked for since `may_undo` was set. Their faults stay.
    pub fn undo(&mut self) {
        if let Some(checkpoint) = self.undo_point.take()
            && !self.is_over()
        {
            for fault in self.changes.go_back_to(*checkpoint) {
                record_fault(self.log(), fault.into(), None);
            }
        }
    }

    /// Keeps what hooks have asked for since `may_undo` was set.
    pub fn forget_undo(&mut self) {
        self.may_undo = false;
        self.undo_point = None;
    }

    /// Records a reply, after those of its advisers. Pass the result to [`Self::carry_out`].
    #[must_use]
    pub fn record_reply(&mut self, mut accepted: AcceptedReply) -> Vec<PendingReply> {
        // A wrapper that only passes an action on shows the reason that came with it.
        accepted.reply.thought = accepted.thought().cloned();
        let next_id = accepted.next_id;
        let mut pending = Vec::new();
        self.record_decisions(accepted, &mut pending);
        if next_id > self.world().next_id {
            self.log().emit(WorldEvent::IdsReserved { next_id });
        }
        pending
    }

    fn record_decisions(&mut self, accepted: AcceptedReply, pending: &mut Vec<PendingReply>) {
        let AcceptedReply { call, reply, advisers, .. } = accepted;
        for adviser in advisers {
            self.record_decisions(adviser, pending);
        }
        let target =
            HookTarget { part: call.part.clone(), owner: call.owner.clone(), scope: call.scope };
        let source = usual_source(&call);
        let effects = reply.effects.clone();
        let decision = Decision { call, choice: reply.choice, thought: reply.thought, effects };
        self.log().emit(WorldEvent::Decided(Box::new(decision)));
        pending.push(PendingReply { target, memory: reply.memory, effects: reply.effects, source });
    }

    /// Stores the memory of each reply, and applies its effects.
    pub fn carry_out(&mut self, replies: Vec<PendingReply>) {
        for PendingReply { target, memory, effects, source } in replies {
            if let Some(memory) = memory {
                store_state(&mut self.changes, target.scope, target.part, memory);
            }
            for mut effect in effects {
                effects::fill_in_source(&mut effect, source);
                self.request_effect(effect, &target.owner);
            }
        }
    }

    /// Tells behaviours of every queued event, and of the events that come of that, oldest first.
    pub fn deliver_events(&mut self) {
        while let Some(queued) = self.changes.reactions.pop() {
            self.changes.reactions.depth = queued.depth;
            for listener in &queued.listeners {
                self.run_hook(listener, Occasion::Event(queued.event.clone().into()));
            }
        }
        self.changes.reactions.depth = 0;
    }

    /// Records the faults since this was last called, and the calls that a benched part missed.
    pub fn record_incidents(&mut self) {
        for incident in self.budget.get_mut().take_incidents() {
            match incident {
                Incident::Faulted { fault, call } => record_fault(self.log(), fault, call),
                Incident::Benched(call) => self.log().emit(WorldEvent::Benched(call)),
            }
        }
    }

    /// Records a fault that the rules have found in what a hook did over several calls.
    pub fn blame(&mut self, target: &HookTarget, hook: &str, failure: CallFailure) {
        self.budget.get_mut().add_fault(target, hook, failure, None);
        self.record_incidents();
    }

    /// Ends the command. An error is a bug in the rules, after which the world is not to be used.
    pub fn finish(self, refusal: Option<Refusal>) -> Result<CommandResult, WorldError> {
        let mut events = self.changes.log.finish()?;
        // A command that was refused and changed nothing is not worth a record.
        if refusal.is_some() && events.iter().all(changes_nothing) {
            events.clear();
        }
        Ok(CommandResult { events, refusal, fuel: self.budget.into_inner().take_fuel_report() })
    }
}

impl Interceptor for Dispatcher<'_> {
    fn world(&self) -> &World {
        self.changes.world()
    }

    fn mods(&self) -> &dyn Mods {
        self.mods
    }

    fn ask(&mut self, behaviour: &HookTarget, occasion: Occasion) -> Option<Choice> {
        self.changes.reactions.depth += 1;
        let outcome = self.run_hook(behaviour, occasion);
        self.changes.reactions.depth -= 1;
        match outcome {
            HookOutcome::Chose(choice) => Some(choice),
            HookOutcome::NoChoice | HookOutcome::Failed => None,
        }
    }
}

impl<'a> HookRunner<'a> for Dispatcher<'a> {
    fn changes(&mut self) -> &mut Changes<'a> {
        &mut self.changes
    }

    fn request_effect(&mut self, mut effect: Effect, owner: &Owner) {
        if !self.can_go_on() || effects::is_pointless(self.world(), &effect) {
            return;
        }
        effects::fill_in_source(&mut effect, DamageSource::Other);
        if let Some(effect) = intercept_effect(self, effect) {
            self.apply_effect(effect, owner);
        }
    }

    fn apply_effect(&mut self, mut effect: Effect, owner: &Owner) {
        effects::fill_in_source(&mut effect, DamageSource::Other);
        if let Some(consequence) = effects::apply(effect, &mut self.changes, owner) {
            settle(self, consequence, owner);
        }
    }

    fn effects_of_hook(&mut self, target: &HookTarget, occasion: Occasion) -> Option<Vec<Effect>> {
        if !self.can_go_on() {
            return None;
        }
        let accepted = self.caller().call(target, occasion, BrainChain::default());
        self.record_incidents();
        Some(self.record_reply(accepted?).pop()?.effects)
    }

    fn count_roll(&mut self, key: DiceKey) -> u32 {
        self.budget.get_mut().count_call(key)
    }
}

/// What the damage that `call` asks for comes from, unless it says.
fn usual_source(call: &Call) -> DamageSource {
    match &call.occasion {
        Some(Occasion::Use(_)) => DamageSource::Ability,
        Some(Occasion::Event(event)) if matches!(**event, Event::Landed { .. }) => {
            DamageSource::Throw
        }
        None if call.thinker().is_some() => DamageSource::Ability,
        None if &*call.hook == "on_field_turn" => DamageSource::Field,
        _ => DamageSource::Other,
    }
}

/// Records a fault, and tells the player of it unless the same part has just faulted in this turn.
fn record_fault(log: &mut EventLog, fault: Box<Fault>, call: Option<Box<Call>>) {
    let last = log.world().faults.last();
    let is_repeat = last.is_some_and(|last| last.part == fault.part && last.turn == fault.turn);
    let part = fault.part.clone();
    let mut report = fault.to_string();
    log.emit(WorldEvent::Faulted { fault, call });
    if is_repeat {
        return;
    }
    if log.world().is_benched(&part) {
        report += "; it is benched until its mod changes";
    }
    log.say(Tone::Notice, "{report}", [("report", Word::Plain(report.into()))]);
}

/// Whether `event` only notes a call that chose nothing or was not made.
fn changes_nothing(event: &WorldEvent) -> bool {
    if let WorldEvent::Decided(decision) = event {
        return decision.choice.is_none();
    }
    matches!(event, WorldEvent::Benched(_))
}
