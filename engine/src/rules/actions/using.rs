//! Using an item or an ability.

use super::time::TimeCost;
use crate::rules::changes::items::set_count;
use crate::rules::consequences::HookRunner;
use crate::rules::dispatcher::{Dispatcher, HookOutcome};
use crate::rules::hook_target::actor_as_owner;
use crate::rules::listeners::listeners_of_use;
use crate::world::WorldEvent;
use shiver_sdk::abi::{Choice, Occasion};
use shiver_sdk::{ActorId, Effect, Event, Id, Refusal, Usage};

/// Has the item's and the ability's behaviours carry out `usage`. If one refuses or faults, nothing
/// is paid, no time is spent, and what the others asked for is undone.
pub fn use_item_or_ability(
    dispatcher: &mut Dispatcher,
    usage: Usage,
    time: TimeCost,
) -> Result<(), Refusal> {
    let behaviours = listeners_of_use(dispatcher.world(), dispatcher.mods(), &usage);
    for (index, behaviour) in behaviours.iter().enumerate() {
        // Nothing can refuse the use once the last behaviour has allowed it.
        dispatcher.may_undo = index + 1 < behaviours.len();
        let reason = match dispatcher.run_hook(behaviour, Occasion::Use(usage.clone().into())) {
            HookOutcome::Chose(Choice::Refuse(reason)) => reason,
            HookOutcome::Failed if !dispatcher.is_over() => {
                format!("`{}` is not working.", behaviour.part).into()
            }
            _ => continue,
        };
        dispatcher.undo();
        return Err(Refusal::Forbidden(reason));
    }
    dispatcher.forget_undo();
    time.spend(dispatcher);
    if let Some(ability) = &usage.ability {
        pay_for_ability(dispatcher, usage.user, ability);
    }

    let world = dispatcher.world();
    let consumed = usage.item.and_then(|id| world.item(id)).filter(|item| item.def.consumed);
    let left = consumed.map(|item| (item.id, item.count - 1));
    // It is announced first, so that the item's own behaviours hear of its use.
    dispatcher.changes.announce(Event::used(usage));
    if let Some((item, count)) = left {
        set_count(&mut dispatcher.changes, item, count);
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
