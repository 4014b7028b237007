//! Changes to the run as a whole: mods' stored state, and the encounters that wait.

use super::stacks::loosen;
use super::state::Changes;
use crate::rules::event_log::EventLog;
use crate::world::{EncounterTrigger, Encounters, WorldEvent, joined_lists, list_of_one};
use shiver_sdk::wire::Bytes;
use shiver_sdk::{Id, Scope};

/// Keeps a piece of a mod's state, if it has changed and the thing that it belongs to is there.
pub fn store_state(changes: &mut Changes, scope: Scope, name: Id, value: Bytes) {
    let world = changes.world();
    let exists = match scope {
        Scope::Actor(actor) => world.actor(actor).is_some(),
        Scope::Item(item) => world.item(item).is_some(),
        Scope::Cell(pos) => world.here.bounds().contains(pos),
        _ => true,
    };
    let key = world.state_key(scope, name.clone());
    let has_changed = match world.stored.get(&key) {
        Some(old) => *old != value.0,
        None => !value.0.is_empty(),
    };
    if !has_changed || !(exists || changes.log.was_removed(scope)) {
        return;
    }
    changes.log.emit(WorldEvent::Stored { key, value });
    match scope {
        Scope::Profile => changes.log.emit(WorldEvent::ProfileWritten { name, addition: None }),
        Scope::Item(item) => loosen(changes, item),
        _ => {}
    }
}

/// Adds `entry` to the list `name` in a mod's profile, if that is a list or is not there yet.
pub fn add_to_profile(log: &mut EventLog, name: Id, entry: &[u8]) {
    let key = log.world().state_key(Scope::Profile, name.clone());
    let old = log.world().stored.get(&key).map_or(&[][..], Vec::as_slice);
    if let Some(addition) = list_of_one(entry)
        && let Some(list) = joined_lists(old, &addition)
    {
        log.emit(WorldEvent::Stored { key, value: Bytes(list) });
        log.emit(WorldEvent::ProfileWritten { name, addition: Some(Bytes(addition)) });
    }
}

/// Has an encounter open when it next can, unless too many are waiting or it is one of them.
pub fn queue_encounter(log: &mut EventLog, trigger: EncounterTrigger) {
    let waiting = &log.world().encounters.waiting;
    if waiting.len() < Encounters::MAX_WAITING && !waiting.contains(&trigger) {
        log.emit(WorldEvent::EncounterQueued(trigger));
    }
}
