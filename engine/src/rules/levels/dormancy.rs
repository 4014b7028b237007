//! Takes actors off the map without forgetting them, and puts them back.

use crate::content::MAP_SIDE;
use crate::rules::changes::placement::cell_for_actor;
use crate::rules::event_log::EventLog;
use crate::world::WorldEvent;
use shiver_sdk::facts::{Facts, free_cell_near, is_free};
use shiver_sdk::{ActorId, Pos};

/// Makes dormant each monster whose kind is absent, and brings back each one whose kind is not.
pub fn update_dormancy(log: &mut EventLog) {
    let mut absent = Vec::new();
    for actor in log.world().here.actors.values() {
        if actor.def.about.absent && !actor.is_player() {
            absent.push(actor.id);
        }
    }
    for actor in absent {
        log.emit(WorldEvent::WentDormant { actor });
    }

    let mut returning = Vec::new();
    for actor in log.world().here.dormant.values() {
        if !actor.def.about.absent {
            returning.push((actor.id, actor.pos));
        }
    }
    for (actor, pos) in returning {
        bring_back(log, actor, pos);
    }
}

/// Puts a dormant actor on the free cell nearest to `near`. With no free cell, it stays dormant.
pub fn bring_back(log: &mut EventLog, actor: ActorId, near: Pos) {
    let world = log.world();
    let Some(dormant) = world.here.dormant.get(&actor) else { return };
    let gait = dormant.derived.gait;

    let mut cell = cell_for_actor(world, near, gait);
    if cell.is_none() {
        let bounds = world.bounds();
        let whole_level = bounds.width.max(bounds.height).min(MAP_SIDE);
        cell = free_cell_near(near, whole_level, |pos| is_free(world, pos, gait));
    }
    if let Some(at) = cell {
        log.emit(WorldEvent::Returned { actor, at });
    }
}
