//! Has monsters decide and act.

use super::monster_queue::MonsterQueue;
use crate::rules::actions::take_action;
use crate::rules::dispatcher::{Dispatcher, HookOutcome};
use crate::rules::hook_target::{BrainChain, HookTarget};
use crate::rules::hooks::{Brains, brains_of};
use crate::rules::levels::finish_action;
use crate::world::WorldEvent;
use shiver_sdk::abi::{Choice, Occasion};
use shiver_sdk::{Action, ActorId};

/// Has every monster that is due before `deadline` act, until the player leaves the level. Each
/// action takes at least `min_ticks`.
pub fn monsters_act(dispatcher: &mut Dispatcher, deadline: u64, min_ticks: u32) {
    let level = dispatcher.world().here.id.clone();
    let mut queue = MonsterQueue::new(dispatcher.world(), deadline);
    while dispatcher.can_go_on() && dispatcher.world().here.id == level {
        let world = dispatcher.world();
        let Some(id) = queue.pop(world) else { return };
        let is_helpless =
            world.actor(id).is_some_and(|actor| world.helpless_status_name(actor).is_some());
        let action = if is_helpless { Action::Wait } else { decide(dispatcher, id) };

        // If the action is refused, the monster finds that in its next view.
        let _refusal = take_action(dispatcher, id, action, min_ticks);
        finish_action(dispatcher);
        queue.push(dispatcher.world(), id);
    }
}

/// Asks an actor's brains what it does. If they fault or give no action, it waits.
pub fn decide(dispatcher: &mut Dispatcher, id: ActorId) -> Action {
    let world = dispatcher.world();
    let Some(actor) = world.actor(id) else { return Action::Wait };
    let Brains { active, benched } = brains_of(world, dispatcher.mods(), actor);

    for brain in benched {
        // The call that it missed is recorded as wrapping all the active brains, as a wrapper's
        // would have.
        let chain = BrainChain { wrapped: &active, ..BrainChain::default() };
        let occasion = Occasion::MonsterTurn(Box::default());
        let call = HookTarget::brain(brain, id).call_record(occasion, 0, chain);
        dispatcher.log().emit(WorldEvent::Benched(call.into()));
    }

    let Some((outermost, wrapped)) = active.split_first() else { return Action::Wait };
    let target = HookTarget::brain(outermost.clone(), id);
    let chain = BrainChain { wrapped, ..BrainChain::default() };
    match dispatcher.run_hook_in_chain(&target, Occasion::MonsterTurn(Box::default()), chain) {
        HookOutcome::Chose(Choice::Action(action)) => action,
        _ => Action::Wait,
    }
}
