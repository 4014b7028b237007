//! Whether the rules allow an action. They are the same for the player and for monsters.

use super::aiming::{carried_item, usage};
use super::conditions::is_eligible;
use super::stairs::is_stranded;
use crate::content::BuiltinStat;
use crate::world::{Actor, Terrain, World};
use shiver_sdk::facts::{Facts, within_reach};
use shiver_sdk::geometry::can_step;
use shiver_sdk::{Action, ActorId, Dir, Place, Rect, Refusal, Stance, Way};

fn require(holds: bool, otherwise: Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(otherwise) }
}

/// What `action` comes to, if the rules allow it. A step into an enemy becomes an attack, and a
/// step into someone who will talk becomes a talk.
pub fn check(world: &World, id: ActorId, action: Action) -> Result<Action, Refusal> {
    let actor = world.actor(id).ok_or(Refusal::NoSuchActor)?;
    match action {
        Action::Wait => {}
        Action::Move(dir) => return check_step(world, actor, dir),
        Action::Attack(target) => check_attack(world, actor, target)?,
        Action::Stairs(way) => {
            let terrain = world.here.terrain(actor.pos);
            let is_on_stairs = terrain.is_some_and(|here| here.def.stairs == Some(way));
            let needs_none = || way == Way::Down && actor.is_player() && is_stranded(world);
            require(is_on_stairs || needs_none(), Refusal::NoStairs)?;
            require(actor.is_player(), Refusal::Unable)?;
        }
        Action::PickUp(item) => {
            let item = world.item(item).ok_or(Refusal::NoSuchItem)?;
            require(item.place == Place::Floor(actor.pos), Refusal::NoSuchItem)?;
            require(world.can_take(actor, item), Refusal::Full)?;
        }
        Action::Drop(item) => {
            carried_item(world, actor, item)?;
        }
        Action::Equip(item) => {
            let item = carried_item(world, actor, item)?;
            require(item.def.slot.is_some() && !item.equipped, Refusal::Unable)?;
        }
        Action::Unequip(item) => {
            require(carried_item(world, actor, item)?.equipped, Refusal::Unable)?;
        }
        Action::Throw(item, target) => {
            let range = carried_item(world, actor, item)?.def.range.0;
            require(target != actor.pos, Refusal::NeedsTarget)?;
            let is_in_range = actor.pos.within(target, range) || actor.pos.distance(target) == 1;
            require(is_in_range, Refusal::OutOfReach)?;
        }
        Action::Dig(dir) => {
            let terrain = terrain_beside(world, actor, dir)?;
            require(terrain.diggable && actor.builtin_stat(BuiltinStat::Dig) > 0, Refusal::Unable)?;
        }
        Action::Close(dir) => check_close(world, actor, dir)?,
        Action::Talk(other) => check_talk(world, actor, other)?,
        Action::Use(..) | Action::Ability(..) => {
            usage(world, id, &action)?;
        }
        _ => return Err(Refusal::Unable),
    }
    Ok(action)
}

fn terrain_beside<'a>(world: &'a World, actor: &Actor, dir: Dir) -> Result<&'a Terrain, Refusal> {
    require(within_reach(world, actor.pos, actor.pos + dir, 1), Refusal::Blocked)?;
    world.here.terrain(actor.pos + dir).ok_or(Refusal::Blocked)
}

fn check_attack(world: &World, actor: &Actor, target: ActorId) -> Result<(), Refusal> {
    let target = world.position(target).ok_or(Refusal::NoSuchActor)?;
    let reach = actor.builtin_stat(BuiltinStat::Reach);
    require(within_reach(world, actor.pos, target, reach), Refusal::OutOfReach)
}

fn check_close(world: &World, actor: &Actor, dir: Dir) -> Result<(), Refusal> {
    require(terrain_beside(world, actor, dir)?.def.closes_to.is_some(), Refusal::Unable)?;
    let doorway = actor.pos + dir;
    if let Some(occupant) = world.actor_at(doorway) {
        return Err(Refusal::Occupied(occupant));
    }
    require(world.items_in(Rect::around(doorway, 0)).is_empty(), Refusal::Blocked)
}

fn check_talk(world: &World, actor: &Actor, other: ActorId) -> Result<(), Refusal> {
    let other = world.actor(other).ok_or(Refusal::NoSuchActor)?;
    require(within_reach(world, actor.pos, other.pos, 1), Refusal::OutOfReach)?;
    require(actor.is_player(), Refusal::Unable)?;
    let encounter = other.def.encounter.as_ref().ok_or(Refusal::Unable)?;
    require(is_eligible(world, encounter), Refusal::Unable)?;

    // An enemy talks only once, or it could never be fought by walking into it.
    let is_enemy = world.stance(actor.id, other.id) == Stance::Enemy;
    require(!is_enemy || world.encounters.times_met(encounter) == 0, Refusal::Unable)
}

fn check_step(world: &World, actor: &Actor, dir: Dir) -> Result<Action, Refusal> {
    require(world.steps().directions().contains(&dir), Refusal::Blocked)?;
    let to = actor.pos + dir;
    let occupant = world.actor_at(to);
    if let Some(other) = occupant {
        if check_talk(world, actor, other).is_ok() {
            return Ok(Action::Talk(other));
        }
        if world.stance(actor.id, other) == Stance::Enemy {
            require(check_attack(world, actor, other).is_ok(), Refusal::Blocked)?;
            return Ok(Action::Attack(other));
        }
    }

    let is_open = |pos| world.cost(pos, actor.derived.gait).is_some();
    require(is_open(to) && can_step(actor.pos, dir, is_open), Refusal::Blocked)?;
    if let Some(other) = occupant {
        // The player swaps places with an ally that can stand where the player does.
        let can_swap = actor.is_player()
            && world.stance(actor.id, other) == Stance::Ally
            && world.cost(actor.pos, world.gait(other)).is_some();
        require(can_swap, Refusal::Occupied(other))?;
    }
    require(!actor.def.stationary, Refusal::Unable)?;
    Ok(Action::Move(dir))
}
