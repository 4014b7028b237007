//! The time that an action takes.

use crate::rules::dispatcher::Dispatcher;
use crate::rules::hooks::rulebook::action_time;
use crate::rules::situations::effort;
use crate::world::WorldEvent;
use shiver_sdk::{Action, ActorId, Refusal};

/// An action whose time is yet to be spent.
pub struct TimeCost {
    pub actor: ActorId,
    pub action: Action,
    /// The action takes at least this long, however fast the actor is.
    pub min_ticks: u32,
}

impl TimeCost {
    /// Spends the time of an action that is going to happen.
    pub fn spend(self, dispatcher: &mut Dispatcher) {
        self.emit(dispatcher, None);
    }

    /// Spends the time of an action that was refused.
    pub fn waste(self, dispatcher: &mut Dispatcher, refusal: Refusal) {
        self.emit(dispatcher, Some(refusal));
    }

    fn emit(self, dispatcher: &mut Dispatcher, refusal: Option<Refusal>) {
        let world = dispatcher.world();
        let Some(actor) = world.actor(self.actor) else { return };
        let timed_as = if refusal.is_some() { Action::Wait } else { self.action.clone() };
        let effort = effort(world, actor, timed_as);
        let ticks = action_time(dispatcher, &effort);
        dispatcher.log().emit(WorldEvent::Acted {
            actor: self.actor,
            ticks: ticks.max(self.min_ticks),
            action: self.action,
            refusal,
        });
    }
}
