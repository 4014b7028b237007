//! Whether an actor can use an item or an ability: its cost and its target.

use super::shapes::cells_covered;
use crate::content::{AbilityDef, AbilityShape, AbilityTarget};
use crate::world::{Actor, Item, World};
use shiver_sdk::facts::{Facts, sees, within_reach};
use shiver_sdk::geometry::in_line_of_sight;
use shiver_sdk::{Action, ActorId, Id, ItemId, Pos, Refusal, Usage};

/// The item `id`, if `actor` carries it.
pub fn carried_item<'a>(world: &'a World, actor: &Actor, id: ItemId) -> Result<&'a Item, Refusal> {
    world.item(id).filter(|item| item.holder() == Some(actor.id)).ok_or(Refusal::NoSuchItem)
}

/// What a `Use` or an `Ability` would cover, if `user` can pay for it and aim it so.
pub fn usage(world: &World, user: ActorId, action: &Action) -> Result<Usage, Refusal> {
    let actor = world.actor(user).ok_or(Refusal::NoSuchActor)?;
    let mut usage = Usage::default();
    usage.user = user;
    usage.target = actor.pos;
    usage.cells = vec![actor.pos];

    let aim = match action {
        Action::Use(item, aim) => {
            let def = &carried_item(world, actor, *item)?.def;
            if def.verb.is_none() {
                return Err(Refusal::Unable);
            }
            usage.item = Some(*item);
            usage.ability = def.ability.as_deref().cloned();
            *aim
        }
        Action::Ability(ability, aim) if world.abilities(actor).contains(&ability) => {
            usage.ability = Some(ability.clone());
            *aim
        }
        _ => return Err(Refusal::Unable),
    };
    if let Some(ability) = &usage.ability {
        let def = world.defs.abilities.get(ability).ok_or(Refusal::Unable)?;
        check_can_pay(world, actor, ability, def)?;
        usage.target = check_aim(world, actor, def, aim)?;
        usage.cells = cells_covered(world, def, actor.pos, usage.target);
    }
    usage.actors = usage.cells.iter().filter_map(|&pos| world.actor_at(pos)).collect();
    Ok(usage)
}

fn check_can_pay(world: &World, actor: &Actor, id: &Id, def: &AbilityDef) -> Result<(), Refusal> {
    if let Some(&ready_at) = actor.cooldowns.get(id)
        && ready_at > world.turn
    {
        return Err(Refusal::CoolingDown(ready_at - world.turn));
    }
    for (stat, cost) in &def.cost {
        let mut spare = 0;
        if let Some(value) = world.base_stat(actor, stat)
            && let Some(stat_def) = world.defs.stat(stat)
        {
            spare = i64::from(value) - i64::from(stat_def.min.0);
        }
        if spare < i64::from(cost.0) {
            return Err(Refusal::CannotPay(stat.0.clone()));
        }
    }
    Ok(())
}

/// The cell that an ability is used on, if `aim` is one that it allows.
fn check_aim(
    world: &World,
    actor: &Actor,
    def: &AbilityDef,
    aim: Option<Pos>,
) -> Result<Pos, Refusal> {
    if def.target == AbilityTarget::None {
        return Ok(actor.pos);
    }
    let aim = aim.ok_or(Refusal::NeedsTarget)?;
    let is_adjacent = actor.pos.distance(aim) == 1;
    if def.target == AbilityTarget::Direction {
        if !is_adjacent {
            return Err(Refusal::NeedsTarget);
        }
        if !within_reach(world, actor.pos, aim, 1) {
            return Err(Refusal::Blocked);
        }
        return Ok(aim);
    }

    let is_in_reach = (is_adjacent || actor.pos.within(aim, def.range.0))
        && world.bounds().contains(aim)
        && in_line_of_sight(actor.pos, aim, |pos| world.opaque(pos));
    if !is_in_reach {
        return Err(Refusal::OutOfReach);
    }
    let has_direction =
        aim != actor.pos || matches!(def.shape, AbilityShape::Cell | AbilityShape::Burst);
    let has_actor = def.target == AbilityTarget::Cell
        || world.actor_at(aim).is_some_and(|other| sees(world, actor.id, other));
    if has_direction && has_actor { Ok(aim) } else { Err(Refusal::NeedsTarget) }
}
