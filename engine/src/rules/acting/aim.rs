//! Using an item or an ability: its cost, its target, and the cells that it covers.

use super::check::held;
use crate::content::{AbilityDef, ItemDef, Shape, Target};
use crate::rules::hooks::{Chain, Intercept};
use crate::rules::play::{Play, by};
use crate::world::{Actor, World, WorldEvent};
use shiver_sdk::abi::{Choice, Occasion};
use shiver_sdk::facts::{Facts, line_of_fire, sees, within_reach};
use shiver_sdk::geometry::{in_line_of_sight, line};
use shiver_sdk::{Action, ActorId, Effect, Id, Pos, Rect, Refusal, Usage};

/// What a `Use` or an `Ability` would cover, if `user` can pay for it and aim it so.
pub fn usage(world: &World, user: ActorId, action: &Action) -> Result<Usage, Refusal> {
    let (actor, mut usage) = (world.actor(user).ok_or(Refusal::NoSuchActor)?, Usage::default());
    let aim = match action {
        Action::Use(item, aim) => {
            let def = &held(world, actor, *item)?.def;
            def.verb.as_ref().ok_or(Refusal::Unable)?;
            (usage.item, usage.ability) = (Some(*item), def.ability.as_deref().cloned());
            aim
        }
        Action::Ability(ability, aim) if world.abilities(actor).contains(&ability) => {
            usage.ability = Some(ability.clone());
            aim
        }
        _ => return Err(Refusal::Unable),
    };
    (usage.user, usage.target, usage.cells) = (user, actor.pos, vec![actor.pos]);
    if let Some(id) = &usage.ability {
        let def = world.defs.abilities.get(id).ok_or(Refusal::Unable)?;
        afford(world, actor, id, def)?;
        usage.target = target(world, actor, def, *aim)?;
        let stride = if def.target == Target::Direction && def.shape != Shape::Cell {
            def.range.0
        } else {
            1
        };
        let (from, to) = (actor.pos, usage.target);
        let to = from.offset((to.x - from.x) * stride, (to.y - from.y) * stride);
        usage.cells = cells(world, from, to, def);
    }
    usage.actors = usage.cells.iter().filter_map(|&pos| world.actor_at(pos)).collect();
    Ok(usage)
}

fn afford(world: &World, actor: &Actor, id: &Id, def: &AbilityDef) -> Result<(), Refusal> {
    if let Some(left @ 1..) = actor.cooldowns.get(id).map(|until| until.saturating_sub(world.turn))
    {
        return Err(Refusal::CoolingDown(left));
    }
    for (stat, cost) in &def.cost {
        let spare = world
            .base_stat(actor, stat)
            .zip(world.defs.stat(stat))
            .map(|(has, def)| i64::from(has) - i64::from(def.min.0));
        if spare.unwrap_or(0) < cost.0.into() {
            return Err(Refusal::CannotPay(stat.0.clone()));
        }
    }
    Ok(())
}

fn target(
    world: &World,
    actor: &Actor,
    def: &AbilityDef,
    aim: Option<Pos>,
) -> Result<Pos, Refusal> {
    if def.target == Target::None {
        return Ok(actor.pos);
    }
    let pos = aim.ok_or(Refusal::NeedsTarget)?;
    if def.target == Target::Direction {
        return match actor.pos.distance(pos) {
            1 if within_reach(world, actor.pos, pos, 1) => Ok(pos),
            1 => Err(Refusal::Blocked),
            _ => Err(Refusal::NeedsTarget),
        };
    }
    let in_range = actor.pos.within(pos, def.range.0) || actor.pos.distance(pos) == 1;
    if !in_range
        || !world.bounds().contains(pos)
        || !in_line_of_sight(actor.pos, pos, |pos| world.opaque(pos))
    {
        return Err(Refusal::OutOfReach);
    }
    let has_direction = pos != actor.pos || matches!(def.shape, Shape::Cell | Shape::Burst);
    let has_actor = def.target == Target::Cell
        || world.actor_at(pos).is_some_and(|other| sees(world, actor.id, other));
    if has_direction && has_actor { Ok(pos) } else { Err(Refusal::NeedsTarget) }
}

/// The open cells that a blast at `centre` reaches, nearest first.
fn blast(world: &World, centre: Pos, radius: i32) -> Vec<Pos> {
    let (area, solid) =
        (Rect::around(centre, radius).intersection(world.bounds()), |pos| world.solid(pos));
    let in_range = |&pos: &Pos| centre.within(pos, radius) || centre.distance(pos) == 1;
    let reached = area
        .cells()
        .filter(in_range)
        .filter(|&pos| !solid(pos) && in_line_of_sight(centre, pos, solid));
    let mut cells: Vec<Pos> = reached.collect();
    cells.sort_by_key(|&pos| centre.distance_squared(pos));
    cells
}

/// The cells that an item covers when it comes down at `end`.
pub fn splash(world: &World, item: &ItemDef, end: Pos) -> Vec<Pos> {
    blast(world, end, item.splash.map_or(0, |radius| radius.0))
}

fn cells(world: &World, from: Pos, to: Pos, def: &AbilityDef) -> Vec<Pos> {
    let solid = |pos| world.solid(pos);
    match def.shape {
        Shape::Cell => vec![to],
        Shape::Bolt => line_of_fire(world, from, to),
        Shape::Beam => line(from, to, solid).into_iter().take_while(|&pos| !solid(pos)).collect(),
        Shape::Burst => blast(world, to, def.radius.0),
        Shape::Cone => {
            let (dx, dy) = (to.x - from.x, to.y - from.y);
            let ahead = |pos: &Pos| {
                let (x, y) = (pos.x - from.x, pos.y - from.y);
                *pos != from && dx * x + dy * y >= (dx * y - dy * x).abs()
            };
            blast(world, from, def.range.0.min(64)).into_iter().filter(ahead).collect()
        }
    }
}

impl Play<'_> {
    /// Has the item's and the ability's behaviours carry out `usage`. If one refuses or faults,
    /// nothing is paid and no time is spent.
    pub(super) fn use_up(
        &mut self,
        usage: Usage,
        spend_time: impl FnOnce(&mut Self),
    ) -> Result<(), Refusal> {
        for site in self.hooks().listeners_of_use(&usage) {
            match self.run(&site, Occasion::Use(usage.clone().into()), Chain::default()) {
                Some(Some(Choice::Refuse(reason))) => return Err(Refusal::Forbidden(reason)),
                None if !self.is_over() => {
                    return Err(Refusal::Forbidden(
                        format!("`{}` is not working.", site.part).into(),
                    ));
                }
                _ => {}
            }
        }
        spend_time(self);
        let (user, defs) = (usage.user, self.world.defs.clone());
        if let Some((id, def)) =
            usage.ability.as_ref().and_then(|id| Some((id, defs.abilities.get(id)?)))
        {
            if def.cooldown.0 > 0 && self.world.actor(user).is_some() {
                self.emit(WorldEvent::CoolingDown {
                    actor: user,
                    ability: id.clone(),
                    until: self.turn() + def.cooldown.0 as u32,
                });
            }
            for (stat, cost) in &def.cost {
                self.land(Effect::change_stat(user, stat.0.clone(), -cost.0), &by(user));
            }
        }
        let spent =
            usage.item.filter(|&item| self.world.item(item).is_some_and(|item| item.def.consumed));
        self.announce(shiver_sdk::Event::used(usage));
        spent.into_iter().for_each(|item| self.destroy_item(item));
        Ok(())
    }
}
