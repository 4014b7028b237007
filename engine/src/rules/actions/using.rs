//! Using an item or an ability.

use super::time::TimeCost;
use crate::rules::changes::items::destroy_item;
use crate::rules::dispatcher::{Dispatcher, HookOutcome};
use crate::rules::hook_target::actor_as_owner;
use crate::rules::listeners::listeners_of_use;
use crate::world::WorldEvent;
use shiver_sdk::abi::{Choice, Occasion};
use shiver_sdk::{ActorId, Effect, Event, Id, Refusal, Usage};

/// Has the item's and the ability's behaviours carry out `usage`. If one refuses or faults, nothing
/// is paid and no time is spent.
pub fn use_item_or_ability(
    dispatcher: &mut Dispatcher,
    usage: Usage,
    time: TimeCost,
) -> Result<(), Refusal> {
    for behaviour in listeners_of_use(dispatcher.world(), dispatcher.mods(), &usage) {
        match dispatcher.run_hook(&behaviour, Occasion::Use(usage.clone().into())) {
            HookOutcome::Chose(Choice::Refuse(reason)) => return Err(Refusal::Forbidden(reason)),
            HookOutcome::Failed if !dispatcher.is_over() => {
                let reason = format!("`{}` is not working.", behaviour.part);
                return Err(Refusal::Forbidden(reason.into()));
            }
            _ => {}
        }
    }
    time.spend(dispatcher.log());
    if let Some(ability) = &usage.ability {
        pay_for_ability(dispatcher, usage.user, ability);
    }

    let world = dispatcher.world();
    let consumed = usage.item.filter(|&id| world.item(id).is_some_and(|item| item.def.consumed));
    // It is announced first, so that the item's own behaviours hear of its use.
    dispatcher.changes.announce(Event::used(usage));
    if let Some(item) = consumed {
        destroy_item(dispatcher.log(), item);
    }
    Ok(())
}

/// Starts an ability's cooldown, and takes its cost from the user's stats.
fn pay_for_ability(dispatcher: &mut Dispatcher, user: ActorId, ability: &Id) {
    let Some(def) = dispatcher.world().defs.abilities.get(ability).cloned() else { return };
    let log = dispatcher.log();
    if def.cooldown.0 > 0 && log.world().actor(user).is_some() {
        let until = log.turn() + def.cooldown.0 as u32;
        log.emit(WorldEvent::CoolingDown { actor: user, ability: ability.clone(), until });
    }
    for (stat, cost) in &def.cost {
        let effect = Effect::change_stat(user, stat.0.clone(), -cost.0);
        dispatcher.request_effect(effect, &actor_as_owner(user));
    }
}
