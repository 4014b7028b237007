//! Changes to the run as a whole: mods' stored state, the encounters that wait, and its end.

use crate::rules::event_log::EventLog;
use crate::world::{EncounterTrigger, Encounters, Tone, WorldEvent};
use shiver_sdk::wire::Bytes;
use shiver_sdk::{Id, Scope, Text};

/// Keeps a piece of a mod's state, if it has changed and the thing that it belongs to is there.
pub fn store_state(log: &mut EventLog, scope: Scope, name: Id, value: Bytes) {
    let world = log.world();
    let exists = match scope {
        Scope::Actor(actor) => world.actor(actor).is_some(),
        Scope::Item(item) => world.item(item).is_some(),
        Scope::Cell(pos) => world.here.bounds().contains(pos),
        _ => true,
    };
    let key = world.state_key(scope, name);
    let has_changed = match world.stored.get(&key) {
        Some(old) => *old != value.0,
        None => !value.0.is_empty(),
    };
    if has_changed && (exists || log.was_removed(scope)) {
        log.emit(WorldEvent::Stored { key, value });
    }
}

/// Has an encounter open when it next can, unless too many are waiting or it is one of them.
pub fn queue_encounter(log: &mut EventLog, trigger: EncounterTrigger) {
    let waiting = &log.world().encounters.waiting;
    if waiting.len() < Encounters::MAX_WAITING && !waiting.contains(&trigger) {
        log.emit(WorldEvent::EncounterQueued(trigger));
    }
}

pub fn end_run(log: &mut EventLog, won: bool, text: Text) {
    if log.is_over() {
        return;
    }
    let tone = if won { Tone::Good } else { Tone::Bad };
    log.say_text(tone, text.clone());
    log.emit(WorldEvent::RunEnded { won, text });
}
