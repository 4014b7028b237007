//! Who comes along when the player leaves a level.

use crate::rules::dispatcher::Dispatcher;
use crate::rules::hooks::Interceptor;
use crate::rules::listeners::listeners_of_action;
use crate::world::{Actor, World};
use shiver_sdk::abi::{Choice, Occasion};
use shiver_sdk::facts::{Facts, sees_cell};
use shiver_sdk::{Action, ActorId, Rect, Stance};

/// How near an ally must be to follow the player.
const FOLLOWING_DISTANCE: i32 = 3;
/// How near an enemy that `pursues` must be to do so.
const PURSUING_DISTANCE: i32 = 2;

/// The player and those that follow, in order of id. An enemy follows only `by_stairs`.
pub fn party(dispatcher: &Dispatcher, by_stairs: bool) -> Vec<ActorId> {
    let world = dispatcher.world();
    let mut party = vec![ActorId::PLAYER];
    let Some(centre) = world.position(ActorId::PLAYER) else { return party };
    let nearby = Rect::around(centre, FOLLOWING_DISTANCE).intersection(world.bounds());
    for (id, _) in world.actors_in(nearby) {
        if let Some(actor) = world.actor(id).filter(|actor| !actor.is_player())
            && wants_to_follow(world, actor, by_stairs)
            && can_move(dispatcher, actor)
        {
            party.push(id);
        }
    }
    party.sort_unstable();
    party
}

fn wants_to_follow(world: &World, actor: &Actor, by_stairs: bool) -> bool {
    if actor.asleep || actor.def.stationary || !sees_cell(world, ActorId::PLAYER, actor.pos) {
        return false;
    }
    let stairs = world.player().pos;
    match world.stance(actor.id, ActorId::PLAYER) {
        Stance::Ally => true,
        Stance::Enemy => {
            by_stairs
                && actor.def.pursues
                && actor.pos.distance(stairs) <= PURSUING_DISTANCE
                && world.cost(stairs, actor.derived.gait).is_some()
        }
        _ => false,
    }
}

/// Whether `actor` can act, and its behaviours would let it take a step.
fn can_move(dispatcher: &Dispatcher, actor: &Actor) -> bool {
    let world = dispatcher.world();
    if world.helpless_status_name(actor).is_some() {
        return false;
    }
    let Some(dir) = actor.pos.direction_to(world.player().pos) else { return true };
    let step = Action::Move(dir);
    let mut caller = dispatcher.caller().previewing();
    for behaviour in listeners_of_action(world, caller.mods(), actor.id, &step) {
        let choice = caller.ask(&behaviour, Occasion::Action(actor.id, step.clone()));
        if matches!(choice, Some(Choice::Refuse(_) | Choice::Action(Action::Wait))) {
            return false;
        }
    }
    true
}
