//! The time that an action takes.

use crate::content::BuiltinStat;
use crate::rules::event_log::EventLog;
use crate::world::WorldEvent;
use shiver_sdk::facts::Facts;
use shiver_sdk::{Action, ActorId, Refusal};

/// The ticks that an ordinary action takes at a speed of 100. Most speeds divide it evenly.
const TICKS_PER_ACTION: u64 = 12_000;

/// An action whose time is yet to be spent.
pub struct TimeCost {
    pub actor: ActorId,
    pub action: Action,
    /// The action takes at least this long, however fast the actor is.
    pub min_ticks: u32,
}

impl TimeCost {
    /// Spends the time of an action that is going to happen.
    pub fn spend(self, log: &mut EventLog) {
        self.emit(log, None);
    }

    /// Spends the time of an action that was refused.
    pub fn waste(self, log: &mut EventLog, refusal: Refusal) {
        self.emit(log, Some(refusal));
    }

    fn emit(self, log: &mut EventLog, refusal: Option<Refusal>) {
        let world = log.world();
        let Some(actor) = world.actor(self.actor) else { return };

        // Only a step onto open ground takes its terrain's time. Opening a door takes the usual
        // time.
        let mut percent = 100;
        if let Action::Move(dir) = self.action
            && refusal.is_none()
            && !world.closed(actor.pos + dir)
        {
            percent = world.cost(actor.pos + dir, actor.derived.gait).unwrap_or(100);
        }
        let speed = actor.builtin_stat(BuiltinStat::Speed) as u64;
        let ticks = (TICKS_PER_ACTION * u64::from(percent)).div_ceil(speed) as u32;
        log.emit(WorldEvent::Acted {
            actor: self.actor,
            ticks: ticks.max(self.min_ticks),
            action: self.action,
            refusal,
        });
    }
}
