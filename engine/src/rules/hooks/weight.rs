//! What a call and its reply count for against a mod's limits for the turn.

use super::listeners::is_implied;
use crate::world::World;
use shiver_sdk::abi::{Choice, Occasion, Reply};
use shiver_sdk::wire::encode;
use shiver_sdk::{ActorId, Effect, Rect};

/// About what the record of any call takes, with an action for its answer.
const CALL_BYTES: usize = 32;

/// How many plain effects these count as, by how much each gives the host to do.
pub fn of_effects(world: &World, effects: &[Effect]) -> usize {
    let bounds = world.here.bounds();
    let extra = |effect: &Effect| match effect {
        Effect::Reveal { centre, radius, .. } => {
            Rect::around(*centre, *radius).intersection(bounds).area() / 256
        }
        Effect::SetField { cells, .. } => cells.len() / 64,
        Effect::Threaten { cells, .. } => cells.len() / 64,
        Effect::Show { flash, .. } => flash.cells.len() / 64,
        Effect::Noise { .. } => world.here.actors.len() / 64,
        Effect::Store { value, .. } => value.0.len() / 256,
        Effect::Say { .. } => 4,
        Effect::Spawn { spawn, .. } => {
            let def = world.defs.monsters.get(&spawn.kind);
            spawn.items.len() + def.map_or(0, |def| def.items.len() + def.equipped.len())
        }
        Effect::Travel { .. } => 500,
        _ => 0,
    };
    let spoils_maps = |effect: &Effect| match effect {
        Effect::Teleport { target, .. } | Effect::Push { target, .. } => *target == ActorId::PLAYER,
        other => matches!(other, Effect::SetTile { .. }),
    };
    let remaking = if effects.iter().any(spoils_maps) { bounds.area() / 1024 } else { 0 };
    effects.iter().map(|effect| 1 + extra(effect)).sum::<usize>() + remaking
}

/// The bytes that the record of a call takes, were none of its names known yet.
pub fn of_call(occasion: Option<&Occasion>) -> usize {
    CALL_BYTES + occasion.filter(|it| !is_implied(it)).map_or(0, |it| encode(it).len())
}

/// The same for a reply. Most have little in them, and are not encoded to find that out.
pub fn of_reply(reply: &Reply) -> usize {
    let choice = reply.choice.as_ref().filter(|it| !matches!(it, Choice::Action(_)));
    let effects = Some(&reply.effects).filter(|it| !it.is_empty());
    choice.map_or(0, |it| encode(it).len())
        + effects.map_or(0, |it| encode(it).len())
        + reply.memory.as_ref().map_or(0, |it| it.0.len())
        + reply.thought.as_ref().map_or(0, |it| it.text.len() + it.marks.len() * 6)
}
