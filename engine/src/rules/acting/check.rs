//! Whether the rules allow an action, and how to tell a player that they do not.

use super::usage;
use crate::content::BuiltinStat;
use crate::rules::is_eligible;
use crate::world::{Actor, Item, World};
use shiver_sdk::facts::{Facts, within_reach};
use shiver_sdk::geometry::can_step;
use shiver_sdk::{Action, ActorId, Dir, ItemId, Place, Rect, Refusal, Stance, Way};

fn require(holds: bool, otherwise: Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(otherwise) }
}

pub(super) fn held<'a>(world: &'a World, actor: &Actor, item: ItemId) -> Result<&'a Item, Refusal> {
    world.item(item).filter(|item| item.holder() == Some(actor.id)).ok_or(Refusal::NoSuchItem)
}

/// What `action` comes to, if the rules allow it: a step into an enemy is an attack.
pub fn check(world: &World, id: ActorId, action: Action) -> Result<Action, Refusal> {
    let actor = world.actor(id).ok_or(Refusal::NoSuchActor)?;
    let beside = |dir: Dir| {
        require(within_reach(world, actor.pos, actor.pos + dir, 1), Refusal::Blocked)?;
        world.here.terrain(actor.pos + dir).ok_or(Refusal::Blocked)
    };
    match action {
        Action::Wait => Ok(()),
        Action::Move(dir) => return check_step(world, actor, dir),
        Action::Attack(target) => {
            let target = world.position(target).ok_or(Refusal::NoSuchActor)?;
            require(
                within_reach(world, actor.pos, target, actor.number(BuiltinStat::Reach)),
                Refusal::OutOfReach,
            )
        }
        Action::Stairs(way) => {
            require(
                world.here.terrain(actor.pos).is_some_and(|it| it.def.stairs == Some(way)),
                Refusal::NoStairs,
            )?;
            require(actor.is_player(), Refusal::Unable)
        }
        Action::PickUp(item) => {
            require(
                world.item(item).is_some_and(|it| it.place == Place::Floor(actor.pos)),
                Refusal::NoSuchItem,
            )?;
            require(world.can_carry_more(actor), Refusal::Full)
        }
        Action::Drop(item) => held(world, actor, item).map(|_| ()),
        Action::Equip(item) => held(world, actor, item)
            .and_then(|it| require(it.def.slot.is_some() && !it.equipped, Refusal::Unable)),
        Action::Unequip(item) => require(held(world, actor, item)?.equipped, Refusal::Unable),
        Action::Throw(item, target) => {
            let range = held(world, actor, item)?.def.range.0;
            require(target != actor.pos, Refusal::NeedsTarget)?;
            require(
                actor.pos.within(target, range) || actor.pos.distance(target) == 1,
                Refusal::OutOfReach,
            )
        }
        Action::Dig(dir) => {
            require(beside(dir)?.diggable && actor.number(BuiltinStat::Dig) > 0, Refusal::Unable)
        }
        Action::Close(dir) => {
            require(beside(dir)?.def.closes_to.is_some(), Refusal::Unable)?;
            world
                .actor_at(actor.pos + dir)
                .map_or(Ok(()), |other| Err(Refusal::Occupied(other)))?;
            require(world.items_in(Rect::around(actor.pos + dir, 0)).is_empty(), Refusal::Blocked)
        }
        Action::Talk(other) => {
            let other = world.actor(other).ok_or(Refusal::NoSuchActor)?;
            require(within_reach(world, actor.pos, other.pos, 1), Refusal::OutOfReach)?;
            // An enemy talks only once, or it could never be fought by walking into it.
            let is_enemy = world.stance(id, other.id) == Stance::Enemy;
            let will_talk = other.def.encounter.as_ref().is_some_and(|encounter| {
                is_eligible(world, encounter)
                    && !(is_enemy && world.encounters.times_met(encounter) > 0)
            });
            require(actor.is_player() && will_talk, Refusal::Unable)
        }
        Action::Use(..) | Action::Ability(..) => usage(world, id, &action).map(|_| ()),
        _ => Err(Refusal::Unable),
    }?;
    Ok(action)
}

fn check_step(world: &World, actor: &Actor, dir: Dir) -> Result<Action, Refusal> {
    let (to, gait) = (actor.pos + dir, actor.derived.gait);
    require(world.steps().directions().contains(&dir), Refusal::Blocked)?;
    let other = world.actor_at(to).map(|other| (other, world.stance(actor.id, other)));
    if let Some(Ok(talk)) = other.map(|(other, _)| check(world, actor.id, Action::Talk(other))) {
        return Ok(talk);
    }
    if let Some((enemy, Stance::Enemy)) = other {
        return check(world, actor.id, Action::Attack(enemy)).map_err(|_| Refusal::Blocked);
    }
    let open = |pos| world.cost(pos, gait).is_some();
    require(open(to) && can_step(actor.pos, dir, open), Refusal::Blocked)?;
    match other {
        Some((ally, Stance::Ally))
            if actor.is_player() && world.cost(actor.pos, world.gait(ally)).is_some() => {}
        Some((other, _)) => return Err(Refusal::Occupied(other)),
        None => {}
    }
    Ok(Action::Move(dir))
}

/// A sentence that tells the player why `action` did not happen.
pub fn explain(world: &World, action: &Action, refusal: &Refusal) -> String {
    let here = world.player().pos;
    match (refusal, action) {
        (Refusal::Blocked, Action::Move(dir)) if !world.steps().directions().contains(dir) => {
            "There are no diagonal steps in this game.".into()
        }
        (Refusal::Blocked, Action::Move(dir)) => match world.here.terrain(here + *dir) {
            None => "You can go no further that way.".into(),
            Some(it) if it.cost(world.player().derived.gait).is_some() => {
                "You cannot cut the corner.".into()
            }
            Some(it) => format!("The {} is in the way.", it.name()),
        },
        (Refusal::Blocked, _) => "Something is in the way.".into(),
        (Refusal::Occupied(other), _) => match world.actor(*other).filter(|it| !it.hidden) {
            Some(it) if it.def.encounter.is_some() => {
                format!("The {} has nothing to say to you.", it.def.about.name)
            }
            Some(it) => format!("The {} is in the way.", it.def.about.name),
            None => "Something is in the way.".into(),
        },
        (Refusal::NoSuchActor, _) => "Nobody is there.".into(),
        (Refusal::NoSuchItem, _) => "That is not here.".into(),
        (Refusal::OutOfReach, _) => "That is out of reach.".into(),
        (Refusal::NeedsTarget, _) => "That needs a target.".into(),
        (Refusal::CoolingDown(1), _) => "That is ready next turn.".into(),
        (Refusal::CoolingDown(turns), _) => format!("That is ready in {turns} turns."),
        (Refusal::CannotPay(stat), _) => {
            format!("You have too little {}.", world.defs.stats.name(stat))
        }
        (Refusal::InEncounter, _) => "An encounter is waiting for your choice.".into(),
        (Refusal::NoSuchOption, _) => "That is not an option.".into(),
        (Refusal::Full, _) => "You can carry no more.".into(),
        (Refusal::Forbidden(reason), _) => reason.to_string(),
        (Refusal::NoStairs, Action::Stairs(Way::Up)) => "No stairs lead up from here.".into(),
        (Refusal::NoStairs, _) => "No stairs lead down from here.".into(),
        _ => "You cannot do that.".into(),
    }
}
