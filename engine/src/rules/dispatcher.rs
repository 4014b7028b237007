//! Calls hooks during a command, records their replies and makes what they ask for happen.

use super::changes::Changes;
use super::changes::run::store_state;
use super::effects;
use super::event_log::EventLog;
use super::hook_target::{BrainChain, HookTarget, actor_as_owner};
use super::hooks::{
    AcceptedReply, HookCaller, Incident, Interceptor, TurnBudget, intercept_effect,
};
use super::mods::{CallFailure, Mods};
use crate::content::BuiltinStat;
use crate::world::{Call, Decision, Fault, Tone, Word, World, WorldError, WorldEvent};
use shiver_sdk::abi::{Choice, Occasion, Owner};
use shiver_sdk::wire::Bytes;
use shiver_sdk::{ActorId, Effect, Id, Refusal};
use std::cell::RefCell;
use std::collections::BTreeMap;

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
}

pub struct Dispatcher<'a> {
    pub changes: Changes<'a>,
    mods: &'a dyn Mods,
    budget: RefCell<TurnBudget>,
}

impl<'a> Dispatcher<'a> {
    /// Starts a command that is labelled with `turn`. Every mod gets fresh memory.
    pub fn new(world: &'a mut World, mods: &'a dyn Mods, turn: u32) -> Self {
        mods.refresh();
        let budget = RefCell::new(TurnBudget::new(world, turn));
        Self { changes: Changes::new(world, mods, turn), mods, budget }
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
        let pending = self.record_reply(accepted);
        self.carry_out(pending);
        outcome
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
        let effects = reply.effects.clone();
        let decision = Decision { call, choice: reply.choice, thought: reply.thought, effects };
        self.log().emit(WorldEvent::Decided(Box::new(decision)));
        pending.push(PendingReply { target, memory: reply.memory, effects: reply.effects });
    }

    /// Stores the memory of each reply, and applies its effects.
    pub fn carry_out(&mut self, replies: Vec<PendingReply>) {
        for PendingReply { target, memory, effects } in replies {
            if let Some(memory) = memory {
                store_state(self.log(), target.scope, target.part, memory);
            }
            for effect in effects {
                self.request_effect(effect, &target.owner);
            }
        }
    }

    /// Lets behaviours change or refuse `effect`, and then applies what is left of it. `owner` is
    /// the owner of the hook that asked for it.
    pub fn request_effect(&mut self, effect: Effect, owner: &Owner) {
        if !self.can_go_on() || effects::is_pointless(self.world(), &effect) {
            return;
        }
        if let Some(effect) = intercept_effect(self, effect) {
            self.apply_effect(effect, owner);
        }
    }

    /// Applies an effect without asking any behaviour.
    pub fn apply_effect(&mut self, effect: Effect, owner: &Owner) {
        let experience = effects::apply(effect, &mut self.changes, owner);
        self.give_experience(experience);
    }

    /// Gives the player experience, as an effect that behaviours may change.
    pub fn give_experience(&mut self, amount: i32) {
        if amount > 0 {
            let effect =
                Effect::change_stat(ActorId::PLAYER, BuiltinStat::Exp.name().into(), amount);
            self.request_effect(effect, &actor_as_owner(ActorId::PLAYER));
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
