//! Takes one action from start to finish, and hands it to the code for its kind.

use super::items::{clear_slot, drop_item, equip, pick_up, throw, unequip};
use super::stairs::take_stairs;
use super::terrain::{close, dig, open};
use super::time::TimeCost;
use super::using::use_item_or_ability;
use crate::rules::changes::Changes;
use crate::rules::changes::actors::{move_actor, swap_actors};
use crate::rules::changes::run::queue_encounter;
use crate::rules::consequences::DrawnAttack;
use crate::rules::dispatcher::Dispatcher;
use crate::rules::event_log::EventLog;
use crate::rules::hook_target::actor_as_owner;
use crate::rules::hooks::intercept_action;
use crate::rules::legality::usage;
use crate::rules::situations::blow;
use crate::world::EncounterTrigger;
use shiver_sdk::facts::Facts;
use shiver_sdk::{Action, ActorId, Pos, Refusal};

/// Has `actor` take `action`, which takes at least `min_ticks`. A refusal costs a monster its turn,
/// and the player nothing.
pub fn take_action(
    dispatcher: &mut Dispatcher,
    actor: ActorId,
    action: Action,
    min_ticks: u32,
) -> Result<(), Refusal> {
    dispatcher.may_undo = matches!(action, Action::Use(..) | Action::Ability(..));
    let result = match intercept_action(dispatcher, actor, action.clone()) {
        Ok(allowed) => perform(dispatcher, actor, allowed, min_ticks),
        Err(refusal) => Err(refusal),
    };
    dispatcher.forget_undo();
    if let Err(refusal) = &result
        && actor != ActorId::PLAYER
    {
        TimeCost { actor, action, min_ticks }.waste(dispatcher, refusal.clone());
    }
    result
}

/// Carries out an action that the rules and the behaviours have allowed.
fn perform(
    dispatcher: &mut Dispatcher,
    actor: ActorId,
    action: Action,
    min_ticks: u32,
) -> Result<(), Refusal> {
    if dispatcher.is_over() {
        return Err(Refusal::NoSuchActor);
    }
    let from = dispatcher.world().position(actor).ok_or(Refusal::NoSuchActor)?;
    let time = TimeCost { actor, action: action.clone(), min_ticks };

    // A behaviour may have made a use into another action, which nothing undoes.
    if !matches!(action, Action::Use(..) | Action::Ability(..)) {
        dispatcher.forget_undo();
    }
    // These can still be refused, and then no time must have passed.
    match action {
        Action::Stairs(way) => return take_stairs(dispatcher, way, time),
        Action::Use(..) | Action::Ability(..) => {
            let usage = usage(dispatcher.world(), actor, &action)?;
            return use_item_or_ability(dispatcher, usage, time);
        }
        Action::Equip(item) => clear_slot(dispatcher, actor, item)?,
        _ => {}
    }

    time.spend(dispatcher);
    let changes = &mut dispatcher.changes;
    match action {
        Action::Move(dir) => step(changes, actor, from + dir),
        Action::Attack(target) => attack(dispatcher, actor, target),
        Action::Talk(other) => talk(&mut changes.log, other),
        Action::PickUp(item) => pick_up(changes, actor, item),
        Action::Drop(item) => drop_item(changes, actor, item, from),
        Action::Equip(item) => equip(changes, actor, item),
        Action::Unequip(item) => unequip(changes, actor, item),
        Action::Throw(item, target) => throw(dispatcher, actor, item, from, target),
        Action::Dig(dir) => dig(changes, actor, from + dir),
        Action::Close(dir) => close(changes, actor, from + dir),
        _ => {}
    }
    Ok(())
}

fn attack(dispatcher: &mut Dispatcher, attacker: ActorId, target: ActorId) {
    if let Some(blow) = blow(dispatcher.world(), attacker, target)
        && let Some(drawn) = DrawnAttack::of_action(dispatcher, blow)
    {
        drawn.carry_out(dispatcher, &actor_as_owner(attacker));
    }
}

/// Swaps places with whoever is at `to`, or opens the door there, or moves there.
fn step(changes: &mut Changes, actor: ActorId, to: Pos) {
    if let Some(other) = changes.world().actor_at(to) {
        swap_actors(changes, actor, other);
    } else if changes.world().closed(to) {
        open(changes, actor, to);
    } else {
        move_actor(changes, actor, to);
    }
}

fn talk(log: &mut EventLog, other: ActorId) {
    let Some(actor) = log.world().actor(other) else { return };
    if let Some(encounter) = actor.def.encounter.as_deref().cloned() {
        let trigger = EncounterTrigger { encounter, actor: Some(other), ..Default::default() };
        queue_encounter(log, trigger);
    }
}
