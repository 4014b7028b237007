//! Describes an attack, an action or a chance to notice, for the game's rules to decide on.

use crate::content::{BuiltinStat, Ref, StatDef};
use crate::world::{Actor, Item, World};
use shiver_sdk::facts::{Facts, sees_cell};
use shiver_sdk::{Action, ActorId, Attack, DamageSource, Effort, Notice};
use std::ops::RangeInclusive;

/// The data can make an action take this many percent of an ordinary one.
const TIME_PERCENT: RangeInclusive<i64> = 1..=10_000;

/// An attack from `source` with no amount or type yet, if both actors are there.
pub fn strike(
    world: &World,
    attacker: ActorId,
    target: ActorId,
    source: DamageSource,
) -> Option<Attack> {
    let victim = world.actor(target)?;
    let mut attack = Attack::default();
    attack.attacker = world.actor(attacker)?.id;
    attack.target = target;
    attack.source = source;
    attack.is_target_helpless = victim.asleep || world.helpless_status_name(victim).is_some();
    attack.dice = world.game.dice.0;
    Some(attack)
}

/// A blow's type of damage is the weapon's, or else the attacker's own.
pub fn blow(world: &World, attacker: ActorId, target: ActorId) -> Option<Attack> {
    let mut attack = strike(world, attacker, target, DamageSource::Blow)?;
    let attacker = world.actor(attacker)?;
    let mut equipped = world.carried(attacker).filter(|item| item.equipped);
    let weapon_type = equipped.find_map(|item| item.def.damage.as_deref());
    attack.kind = weapon_type.or(attacker.def.damage.as_deref()).cloned();
    Some(attack)
}

/// An item with no `thrown` damage is no attack.
pub fn throw(world: &World, thrower: ActorId, target: ActorId, item: &Item) -> Option<Attack> {
    if item.def.thrown.0 == 0 {
        return None;
    }
    let mut attack = strike(world, thrower, target, DamageSource::Throw)?;
    attack.item = Some(item.id);
    attack.amount = item.def.thrown.0;
    attack.kind = item.def.damage.as_deref().cloned();
    Some(attack)
}

pub fn effort(world: &World, actor: &Actor, action: Action) -> Effort {
    let times = &world.game.time;
    let mut percent = 100;
    let stat: &Option<Ref<StatDef>> = match action {
        // Opening a door takes the usual time.
        Action::Move(dir) if !world.closed(actor.pos + dir) => {
            percent = world.cost(actor.pos + dir, actor.derived.gait).unwrap_or(100).into();
            &times.step
        }
        Action::Attack(_) => &times.attack,
        Action::Throw(..) => &times.throw,
        Action::Use(..) | Action::Ability(..) => &times.using,
        Action::Equip(_) | Action::Unequip(_) => &times.equip,
        Action::Dig(_) => &times.dig,
        _ => &None,
    };
    if let Some(value) = stat.as_ref().and_then(|stat| world.stat(actor, stat)) {
        percent = percent * i64::from(value) / 100;
    }

    let mut effort = Effort::default();
    effort.actor = actor.id;
    effort.action = action;
    effort.percent = percent.clamp(*TIME_PERCENT.start(), *TIME_PERCENT.end()) as u32;
    effort
}

/// The chance for `observer` to notice `target` at the end of a turn, if that is within its sight's
/// range.
pub fn glimpse(world: &World, observer: &Actor, target: &Actor) -> Option<Notice> {
    if !observer.pos.within(target.pos, observer.builtin_stat(BuiltinStat::Sight)) {
        return None;
    }
    let mut notice = Notice::default();
    notice.observer = observer.id;
    notice.target = Some(target.id);
    notice.is_in_sight = sees_cell(world, observer.id, target.pos);
    notice.is_target_hidden = target.hidden;
    Some(notice)
}
