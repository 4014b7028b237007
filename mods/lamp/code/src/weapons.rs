//! The special rule of each weapon.

use crate::knockback::knock_back;
use crate::owner::bearer;
use shiver_sdk::prelude::*;

/// The dagger's rule: a blow does triple damage to whoever is asleep or stunned.
#[derive(Default, Serialize, Deserialize)]
pub struct Surprise;

impl Behaviour for Surprise {
    const TOPICS: &[Topic] = &[Topic::Dealing];

    fn before_effect(&mut self, cx: &mut Context, effect: &mut Effect) -> Verdict {
        if let Effect::Damage { target, amount, source: DamageSource::Blow, .. } = effect
            && let Some(victim) = cx.omniscient().actor(*target)
            && (victim.asleep || victim.has_status("core:stunned"))
        {
            *amount *= 3;
        }
        Verdict::Allow
    }
}

/// A perk: whatever is thrown does more damage.
#[derive(Default, Serialize, Deserialize)]
pub struct Deadeye;

impl Behaviour for Deadeye {
    const TOPICS: &[Topic] = &[Topic::Dealing];

    fn before_effect(&mut self, _: &mut Context, effect: &mut Effect) -> Verdict {
        if let Effect::Damage { amount, source: DamageSource::Throw, .. } = effect {
            *amount += 3;
        }
        Verdict::Allow
    }
}

/// The spear's rule: a step towards an enemy two cells off becomes a thrust.
#[derive(Default, Serialize, Deserialize)]
pub struct Lunge;

impl Behaviour for Lunge {
    const TOPICS: &[Topic] = &[Topic::Action];

    fn before_action(&mut self, cx: &mut Context, actor: ActorId, action: &mut Action) -> Verdict {
        if let Some(me) = cx.omniscient().actor(actor)
            && let Action::Move(dir) = *action
            && let Some(target) = cx.omniscient().actor_at(me.pos + dir + dir)
            && can_lunge(cx, &me, &target)
        {
            *action = Action::Attack(target.id);
        }
        Verdict::Allow
    }
}

/// A step off a threatened cell stays a step, so that the spear never spoils a dodge.
fn can_lunge(cx: &Context, me: &Actor, target: &Actor) -> bool {
    target.is_enemy()
        && !target.hidden
        && cx.line_of_sight(me.pos, target.pos)
        && cx.line_of_fire(me.pos, target.pos).last() == Some(&target.pos)
        && cx.tile(me.pos).is_some_and(|tile| !tile.threatened)
}

/// The axe's rule: a hit also cuts every other enemy beside the wielder.
#[derive(Default, Serialize, Deserialize)]
pub struct Sweep;

impl Behaviour for Sweep {
    const TOPICS: &[Topic] = &[Topic::Attacked];

    fn on_event(&mut self, cx: &mut Context, event: &Event) {
        let Some(victim) = victim_of_own_hit(cx, event) else { return };
        let Some(me) = bearer(cx) else { return };
        for other in cx.omniscient().actors(Find::all().near(me.pos, 2)) {
            if other.is_enemy() && other.id != victim && other.pos.distance(me.pos) == 1 {
                let attack = cx.stat(me.id, "attack").unwrap_or(0);
                let armour = cx.stat(other.id, "armour").unwrap_or(0);
                cx.damage_by(other.id, (attack - armour).max(1), "core:cutting");
            }
        }
    }
}

/// The hammer's rule: a hit may knock its victim back a cell, which hurts if something is in the
/// way.
#[derive(Default, Serialize, Deserialize)]
pub struct KnockBack;

impl Behaviour for KnockBack {
    const TOPICS: &[Topic] = &[Topic::Attacked];

    fn on_event(&mut self, cx: &mut Context, event: &Event) {
        let Some(victim) = victim_of_own_hit(cx, event) else { return };
        let Some(me) = bearer(cx) else { return };
        if !cx.dice().chance(40) {
            return;
        }
        let Some(victim) = cx.omniscient().actor(victim) else { return };
        let Some(dir) = me.pos.direction_to(victim.pos) else { return };
        let hit_something = knock_back(cx, me.id, &victim, dir, 1);
        if hit_something {
            cx.damage(victim.id, 2);
        }
    }
}

/// Who was hit, if `event` is an attack by the wielder that landed.
fn victim_of_own_hit(cx: &Context, event: &Event) -> Option<ActorId> {
    let &Event::Attacked { attacker, target, strike, .. } = event else { return None };
    if cx.own_actor() == Some(attacker) && strike.landed() { Some(target) } else { None }
}
