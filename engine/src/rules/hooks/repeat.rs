//! Makes a recorded call again, on the world as it then was, and lets nothing come of it.

use super::brains::brains_of;
use super::budget::TurnBudget;
use super::caller::HookCaller;
use crate::rules::hook_target::{BrainChain, HookTarget};
use crate::rules::mods::Mods;
use crate::world::{Call, Fault, World};
use shiver_sdk::abi::{Occasion, Reply, Role};
use shiver_sdk::{Id, Topic};
use std::cell::RefCell;

pub struct RepeatedCall {
    /// The part that was called, which for a monster is the brain that it has now.
    pub part: Id,
    pub reply: Result<Reply, Fault>,
    pub fuel: u64,
}

/// What `call`, from `turn`, comes to with these mods. Returns `None` if the call does not fit the
/// world, or is to a brain that nothing would ask any more.
pub fn call_again(world: &World, mods: &dyn Mods, turn: u32, call: &Call) -> Option<RepeatedCall> {
    let occasion = occasion_of(world, call)?;
    let was_asked = !call.askers.is_empty();

    // The data may now give the monster other brains than those that were recorded.
    let mut brains = Vec::new();
    if !was_asked
        && !world.is_benched(&call.part)
        && let Some(actor) = call.thinker().and_then(|id| world.actor(id))
    {
        brains = brains_of(world, mods, actor).active;
    }
    let (part, wrapped) = brains.split_first().unwrap_or((&call.part, &call.wrapped));
    if !would_call(mods, part, &occasion) {
        if was_asked {
            return None;
        }
        return Some(RepeatedCall { part: part.clone(), reply: Ok(Reply::default()), fuel: 0 });
    }

    let budget = RefCell::new(TurnBudget::for_one_call(turn));
    let caller = HookCaller::new(world, mods, &budget);
    let target = HookTarget { part: part.clone(), owner: call.owner.clone(), scope: call.scope };
    let chain = BrainChain { wrapped, askers: &call.askers, next_id: call.next_id };
    let memory = caller.stored_memory(&target);
    let reply = match caller.call_with(&target, occasion, memory, call.nth, chain) {
        Some(accepted) => Ok(accepted.reply),
        None => Err(budget.borrow().last_fault()),
    };
    let fuel = budget.into_inner().take_fuel_report().into_values().sum();
    Some(RepeatedCall { part: target.part, reply, fuel })
}

/// What a field's behaviours are told on its turn, if the field is on the level.
pub fn field_occasion(world: &World, field: &Id) -> Option<Occasion> {
    let cells = world.here.fields.get(field)?;
    Some(Occasion::Field(cells.iter().map(|(&pos, &intensity)| (pos, intensity)).collect()))
}

/// The occasion that was recorded, or the one that follows from the world if none was.
fn occasion_of(world: &World, call: &Call) -> Option<Occasion> {
    if let Some(occasion) = &call.occasion {
        return match occasion {
            // No recording that Shiver made has one of these.
            Occasion::MonsterTurn(_) | Occasion::Migrate(..) | Occasion::Unknown => None,
            _ => Some(occasion.clone()),
        };
    }
    if let Some(actor) = call.thinker() {
        return world.actor(actor).map(|_| Occasion::MonsterTurn(Box::default()));
    }
    if &*call.hook == "on_field_turn" {
        return field_occasion(world, call.owner.kind.as_ref()?);
    }
    Some(Occasion::TurnEnd)
}

/// Whether the module, as it is now, has `part` and would have it called on `occasion`.
fn would_call(mods: &dyn Mods, part: &Id, occasion: &Occasion) -> bool {
    let topics = mods.topics(part);
    match occasion {
        Occasion::MonsterTurn(_) => mods.has(part, Role::Brain),
        Occasion::Generate(_) => mods.has(part, Role::Generator),
        Occasion::EncounterAvailable | Occasion::EncounterStart | Occasion::EncounterChoice(..) => {
            mods.has(part, Role::Encounter)
        }
        Occasion::Effect(_) => topics.contains(Topic::Effect) || topics.contains(Topic::Dealing),
        // An occasion with no topic is a bot's or a migration's, and the rules record neither.
        _ => occasion.topic().is_some_and(|topic| topics.contains(topic)),
    }
}
