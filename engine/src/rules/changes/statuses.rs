//! Changes to an actor's statuses, and the limit that `max_hp` puts on `hp`.

use super::footing::watch_footing;
use super::state::Changes;
use crate::content::BuiltinStat;
use crate::rules::event_log::EventLog;
use crate::world::WorldEvent;
use shiver_sdk::{ActorId, Event, Id};

/// Brings `hp` down to `max_hp`, after a change that may have lowered that.
pub fn cap_hp(log: &mut EventLog, id: ActorId) {
    let Some(actor) = log.world().actor(id) else { return };
    let max_hp = actor.builtin_stat(BuiltinStat::MaxHp);
    if actor.hp > max_hp {
        let stat = BuiltinStat::Hp.name().into();
        log.emit(WorldEvent::StatSet { actor: id, stat, value: max_hp });
    }
}

/// Gives an actor a status until the end of the turn `until`, or permanently. If the actor has the
/// status already, the later end stands. Nobody gains a disabled status.
pub fn add_status(changes: &mut Changes, id: ActorId, status: Id, until: Option<u32>) {
    let actor = changes.world().actor(id);
    match actor.and_then(|actor| actor.statuses.get(&status).copied()) {
        Some(old_until) => {
            if old_until.unwrap_or(u32::MAX) < until.unwrap_or(u32::MAX) {
                changes.log.emit(WorldEvent::StatusGained { actor: id, status, until });
            }
        }
        None if changes.world().defs.statuses.is_disabled(&status) => {}
        None => {
            changes.log.emit(WorldEvent::StatusGained { actor: id, status: status.clone(), until });
            changes.announce(Event::status(id, status, true));
            cap_hp(&mut changes.log, id);
        }
    }
}

pub fn remove_status(changes: &mut Changes, id: ActorId, status: Id) {
    let Some(actor) = changes.world().actor(id) else { return };
    if !actor.statuses.contains_key(&status) {
        return;
    }
    // It is announced first, so that the status's own behaviours hear of its end.
    changes.announce(Event::status(id, status.clone(), false));
    watch_footing(changes, Some(id), |changes| {
        changes.log.emit(WorldEvent::StatusLost { actor: id, status })
    });
    cap_hp(&mut changes.log, id);
}
