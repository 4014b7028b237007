//! Starts the encounters that are waiting, and those that the game's pools roll for.

use super::coded;
use super::runner::{has_too_many_choices, start_encounter};
use crate::rules::dice::{DiceKey, pick_by_weight};
use crate::rules::dispatcher::{Dispatcher, HookOutcome};
use crate::rules::hook_target::BrainChain;
use crate::rules::hooks::{HookCaller, TurnBudget};
use crate::rules::legality::conditions::{evaluate, is_eligible};
use crate::rules::levels::finish_action;
use crate::rules::mods::Mods;
use crate::world::{EncounterTrigger, Level, World, WorldEvent};
use shiver_sdk::abi::Occasion;
use shiver_sdk::facts::{Facts, sees};
use shiver_sdk::{ActorId, Id, Stance};
use std::cell::RefCell;

/// Whether an encounter could start now, by its definition and its code. It changes nothing.
pub fn is_available(world: &World, mods: &dyn Mods, id: &Id) -> bool {
    if !is_eligible(world, id) {
        return false;
    }
    let trigger = EncounterTrigger { encounter: id.clone(), ..Default::default() };
    let Some(target) = coded::hook_target(world, &trigger) else { return true };

    let budget = RefCell::new(TurnBudget::for_coming_turn(world));
    let caller = HookCaller::new(world, mods, &budget).previewing();
    let accepted = caller.call(&target, Occasion::EncounterAvailable, BrainChain::default());
    accepted.is_some_and(|accepted| accepted.reply.choice.is_none())
}

/// Opens the first waiting encounter that is available, unless one is open.
pub fn open_next_encounter(dispatcher: &mut Dispatcher) {
    // Only those that wait now are tried, because one that ends as it starts could queue itself
    // again.
    for _ in 0..dispatcher.world().encounters.waiting.len() {
        let encounters = &dispatcher.world().encounters;
        if encounters.open.is_some() || dispatcher.is_over() {
            return;
        }
        let Some(trigger) = encounters.waiting.front().cloned() else { return };
        dispatcher.log().emit(WorldEvent::EncounterDequeued);
        if may_start(dispatcher, &trigger) {
            start_encounter(dispatcher, trigger);
        }
    }
}

/// Starts the game's `opening`, and returns whether there is one and it is available.
pub fn start_opening(dispatcher: &mut Dispatcher) -> bool {
    let Some(encounter) = dispatcher.world().game.opening.as_deref().cloned() else { return false };
    finish_action(dispatcher);
    let trigger = EncounterTrigger { encounter, is_opening: true, ..Default::default() };
    let is_available = !dispatcher.is_over() && may_start(dispatcher, &trigger);
    if is_available {
        start_encounter(dispatcher, trigger);
    }
    is_available
}

fn may_start(dispatcher: &mut Dispatcher, trigger: &EncounterTrigger) -> bool {
    if trigger.is_forced {
        return true;
    }
    let world = dispatcher.world();
    let is_actor_gone = trigger.actor.is_some_and(|actor| world.actor(actor).is_none());
    if is_actor_gone || has_too_many_choices(world) || !is_eligible(world, &trigger.encounter) {
        return false;
    }
    let Some(target) = coded::hook_target(world, trigger) else { return true };
    matches!(dispatcher.run_hook(&target, Occasion::EncounterAvailable), HookOutcome::NoChoice)
}

/// Gives each of the game's pools its chance, after a step that showed the player something new.
pub fn roll_for_encounter(dispatcher: &mut Dispatcher) {
    let game = dispatcher.world().game.clone();
    for (index, rate) in game.encounters.iter().enumerate() {
        let world = dispatcher.world();
        let dice = DiceKey::of(world, world.player(), "pool").and(index as u64).dice();
        if dice.roll(1..=rate.every.0) != 1 || dispatcher.is_over() || !is_quiet(world) {
            continue;
        }
        let Some(pool) = world.defs.pools.get_enabled(&rate.pool).cloned() else { continue };

        let mut weights = Vec::new();
        for id in &pool.encounters {
            let is_used_up = rate.once && world.encounters.times_met(id) > 0;
            weights.push(if is_used_up { 0 } else { weight_of(world, id) });
        }
        while let Some(picked) = pick_by_weight(&dice, &weights) {
            weights[picked] = 0;
            let encounter = pool.encounters[picked].0.clone();
            let trigger = EncounterTrigger { encounter, ..Default::default() };
            if may_start(dispatcher, &trigger) {
                start_encounter(dispatcher, trigger);
                return;
            }
        }
    }
}

fn weight_of(world: &World, encounter: &Id) -> i32 {
    let Some(def) = world.defs.encounters.get(encounter) else { return 0 };
    evaluate(world, DiceKey(0), |inputs| def.weight.value(inputs))
}

/// Whether a random encounter would interrupt nothing: no scenario, no other encounter, and no
/// enemy in sight.
fn is_quiet(world: &World) -> bool {
    let is_threat = |&id: &ActorId| {
        world.stance(ActorId::PLAYER, id) == Stance::Enemy && sees(world, ActorId::PLAYER, id)
    };
    &*world.here.id != Level::SCENARIO
        && world.encounters.open.is_none()
        && !world.here.actors.keys().any(is_threat)
}
