//! Making actors, moving them, waking them and removing them.

use super::items::{StartingUse, give_starting_items, move_item};
use super::placement::cell_for_actor;
use super::run::queue_encounter;
use super::state::Changes;
use crate::content::BuiltinStat;
use crate::rules::event_log::EventLog;
use crate::world::{EncounterTrigger, NewActor, WorldEvent};
use shiver_sdk::facts::{Facts, Gait};
use shiver_sdk::{ActorId, Event, GroupId, Pos, Spawn};

/// Makes an actor under a reserved id, if there is room and its kind is not disabled.
pub fn spawn_actor(changes: &mut Changes, id: ActorId, spawn: &Spawn) {
    let world = changes.world();
    let Some(def) = world.defs.monsters.get(&spawn.kind).cloned() else { return };
    let is_player = id == ActorId::PLAYER;
    if !world.has_room_for_actor() || (def.about.disabled && !is_player) {
        return;
    }
    let gait = match &def.moves {
        Some(moves) => world.defs.gait(moves),
        None => Gait::WALK,
    };
    // A run cannot do without its player, so the player stands where it is told to.
    let pos = if is_player { Some(spawn.pos) } else { cell_for_actor(world, spawn.pos, gait) };
    let Some(pos) = pos else { return };

    let usual_hp = def.stats.get(BuiltinStat::Hp.name()).map(|hp| hp.0);
    let hp = spawn.hp.or(usual_hp).unwrap_or(1);
    changes.log.emit(WorldEvent::Spawned(Box::new(NewActor {
        id,
        kind: spawn.kind.clone(),
        pos,
        hp,
        group: spawn.group.unwrap_or(GroupId(id.0)),
        asleep: spawn.asleep.unwrap_or(def.asleep) && !is_player,
        hidden: spawn.hidden.unwrap_or(def.hidden),
        faction: spawn.faction.clone(),
        brain: spawn.brain.clone(),
    })));
    if changes.world().actor(id).is_some_and(|actor| hp > actor.builtin_stat(BuiltinStat::MaxHp)) {
        let stat = BuiltinStat::MaxHp.name().into();
        changes.log.emit(WorldEvent::StatSet { actor: id, stat, value: hp });
    }
    changes.announce(Event::spawned(id));

    let equipped = def.equipped.iter().map(|kind| &kind.0);
    give_starting_items(changes, id, equipped, StartingUse::Equip);
    let carried = def.items.iter().map(|kind| &kind.0).chain(&spawn.items);
    give_starting_items(changes, id, carried, StartingUse::Carry);
}

/// Puts an actor on a cell that is known to be free.
pub fn move_actor(changes: &mut Changes, actor: ActorId, to: Pos) {
    let Some(from) = changes.world().position(actor) else { return };
    changes.log.emit(WorldEvent::Moved { actor, to });
    changes.announce(Event::moved(actor, from, to));
    trigger_tile(&mut changes.log, actor);
}

/// Puts each of two actors where the other is.
pub fn swap_actors(changes: &mut Changes, actor: ActorId, other: ActorId) {
    let Some(from) = changes.world().position(actor) else { return };
    let Some(to) = changes.world().position(other) else { return };
    changes.log.emit(WorldEvent::Swapped { actor, other });
    changes.announce(Event::moved(actor, from, to));
    changes.announce(Event::moved(other, to, from));
    trigger_tile(&mut changes.log, actor);
    trigger_tile(&mut changes.log, other);
}

/// Queues the encounter of the tile that `actor` has just entered, if the actor is the player.
fn trigger_tile(log: &mut EventLog, actor: ActorId) {
    if actor != ActorId::PLAYER {
        return;
    }
    let Some(pos) = log.world().position(actor) else { return };
    let Some(terrain) = log.world().here.terrain(pos) else { return };
    if let Some(encounter) = terrain.def.encounter.as_deref().cloned() {
        let trigger = EncounterTrigger { encounter, cell: Some(pos), ..Default::default() };
        queue_encounter(log, trigger);
    }
}

pub fn wake(log: &mut EventLog, id: ActorId) {
    if log.world().actor(id).is_some_and(|actor| actor.asleep) {
        log.emit(WorldEvent::AsleepSet { actor: id, asleep: false });
        log.say_if_seen(id, "{a} {a:wake|wakes}.", []);
    }
}

/// Makes a hidden actor visible.
pub fn expose(log: &mut EventLog, actor: ActorId) {
    if log.world().hidden(actor) {
        log.emit(WorldEvent::HiddenSet { actor, hidden: false });
    }
}

/// Takes an actor out of the game. What it carried falls where it stood.
pub fn remove_actor(changes: &mut Changes, id: ActorId) {
    let Some(actor) = changes.world().actor(id) else { return };
    let pos = actor.pos;
    for item in actor.items.clone() {
        move_item(changes, item, pos.into());
    }
    changes.log.emit_actor_removed(id);
}
