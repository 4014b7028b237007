//! What happens once everyone has acted.

use crate::rules::changes::Changes;
use crate::rules::changes::statuses::remove_status;
use crate::rules::consequences::glance;
use crate::rules::dispatcher::Dispatcher;
use crate::rules::hooks::{MAX_FIELD_CELLS, field_occasion};
use crate::rules::levels::finish_action;
use crate::rules::listeners::Listeners;
use crate::world::WorldEvent;
use shiver_sdk::abi::{Occasion, Owner};
use shiver_sdk::{ActorId, Event, Id, Scope, Topic};

/// Runs the fields, then each actor's behaviours in order of id, then the game's and the mods'.
/// After those, timers fire, statuses run out and actors may notice each other.
pub fn end_turn(dispatcher: &mut Dispatcher) {
    let fields: Vec<Id> = dispatcher.world().here.fields.keys().cloned().collect();
    for field in &fields {
        run_field_behaviours(dispatcher, field);
    }
    let actors: Vec<ActorId> = dispatcher.world().here.actors.keys().copied().collect();
    for &actor in &actors {
        run_actor_behaviours(dispatcher, actor);
    }
    run_global_behaviours(dispatcher);
    if dispatcher.is_over() {
        return;
    }

    fire_timers(&mut dispatcher.changes);
    for actor in actors {
        expire_statuses(&mut dispatcher.changes, actor);
        glance(dispatcher, actor);
    }
    finish_action(dispatcher);
}

fn run_field_behaviours(dispatcher: &mut Dispatcher, field: &Id) {
    let world = dispatcher.world();
    let Some(def) = world.defs.fields.get(field) else { return };
    let mut listeners = Listeners::new(world, dispatcher.mods(), Topic::Field);
    let owner = || Owner { kind: Some(field.clone()), ..Owner::default() };
    listeners.add(&def.behaviours, Scope::Level, owner);

    for behaviour in listeners.into_targets() {
        if fade_if_too_large(&mut dispatcher.changes, field) {
            return;
        }
        // Each behaviour sees the field as the one before it left it.
        let Some(occasion) = field_occasion(dispatcher.world(), field) else { return };
        dispatcher.run_hook(&behaviour, occasion);
        finish_action(dispatcher);
    }
}

/// Takes 1 from every cell of a field that is too large for its behaviours, and returns whether it was.
fn fade_if_too_large(changes: &mut Changes, field: &Id) -> bool {
    let covered = changes.world().here.fields.get(field);
    let Some(covered) = covered.filter(|cells| cells.len() > MAX_FIELD_CELLS) else { return false };
    let cells =
        covered.iter().map(|(&pos, intensity)| (pos, intensity.saturating_sub(1))).collect();
    changes.log.emit(WorldEvent::FieldSet { field: field.clone(), cells });
    true
}

fn run_actor_behaviours(dispatcher: &mut Dispatcher, actor: ActorId) {
    let mut listeners = Listeners::new(dispatcher.world(), dispatcher.mods(), Topic::TurnEnd);
    listeners.add_actor(actor);
    for behaviour in listeners.into_targets() {
        if dispatcher.world().actor(actor).is_none() {
            return;
        }
        dispatcher.run_hook(&behaviour, Occasion::TurnEnd);
        finish_action(dispatcher);
    }
}

fn run_global_behaviours(dispatcher: &mut Dispatcher) {
    let mut listeners = Listeners::new(dispatcher.world(), dispatcher.mods(), Topic::TurnEnd);
    listeners.add_global();
    for behaviour in listeners.into_targets() {
        dispatcher.run_hook(&behaviour, Occasion::TurnEnd);
        finish_action(dispatcher);
    }
}

fn fire_timers(changes: &mut Changes) {
    let mut due = Vec::new();
    for (_turn, signals) in changes.world().timers.range(..=changes.log.turn()) {
        due.push(signals.clone());
    }
    for signals in due {
        changes.log.emit(WorldEvent::TimersFired);
        for signal in signals {
            changes.announce(Event::signal(signal));
        }
    }
}

fn expire_statuses(changes: &mut Changes, id: ActorId) {
    let world = changes.world();
    let Some(actor) = world.actor(id) else { return };
    let mut expired = Vec::new();
    for (status, _def) in actor.active_statuses(&world.defs) {
        if actor.statuses[status].is_some_and(|until| until <= changes.log.turn()) {
            expired.push(status.clone());
        }
    }
    for status in expired {
        remove_status(changes, id, status);
    }
}
