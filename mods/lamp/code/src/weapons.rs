//! What gives each weapon its shape.

use crate::knock::knock;
use shiver_sdk::prelude::*;

/// The dealer and the victim of some damage, and its amount to change.
fn blow<'a>(cx: &Context, effect: &'a mut Effect) -> Option<(Actor, Actor, &'a mut i32)> {
    let Effect::Damage { target, amount, .. } = effect else { return None };
    Some((cx.omniscient().actor(cx.own_actor()?)?, cx.omniscient().actor(*target)?, amount))
}

/// The dagger's.
#[derive(Default, Serialize, Deserialize)]
pub struct Surprise;

impl Behaviour for Surprise {
    const TOPICS: &[Topic] = &[Topic::Dealing];

    fn before_effect(&mut self, cx: &mut Context, effect: &mut Effect) -> Verdict {
        let is_a_cut = matches!(effect, Effect::Damage { kind: Some(_), .. });
        if let Some((me, victim, amount)) = blow(cx, effect).filter(|_| is_a_cut)
            && me.pos.distance(victim.pos) == 1
            && (victim.asleep || victim.has_status("core:stunned"))
        {
            *amount *= 3;
        }
        Verdict::Allow
    }
}

/// The perk's. Only what is thrown does damage from beyond a weapon's reach.
#[derive(Default, Serialize, Deserialize)]
pub struct Deadeye;

impl Behaviour for Deadeye {
    const TOPICS: &[Topic] = &[Topic::Dealing];

    fn before_effect(&mut self, cx: &mut Context, effect: &mut Effect) -> Verdict {
        let is_afar = |(me, victim, _): &(Actor, Actor, _)| {
            Some(me.pos.distance(victim.pos)) > cx.stat(me.id, "reach")
        };
        blow(cx, effect).filter(is_afar).into_iter().for_each(|(.., amount)| *amount += 3);
        Verdict::Allow
    }
}

/// The spear's: a step towards an enemy two cells off is a thrust.
#[derive(Default, Serialize, Deserialize)]
pub struct Lunge;

impl Behaviour for Lunge {
    const TOPICS: &[Topic] = &[Topic::Action];

    fn before_action(&mut self, cx: &mut Context, actor: ActorId, action: &mut Action) -> Verdict {
        if let (&Action::Move(dir), Some(me)) = (&*action, cx.omniscient().actor(actor))
            && let Some(enemy) = cx
                .omniscient()
                .actor_at(me.pos + dir + dir)
                .filter(|it| it.is_enemy() && !it.hidden)
            && cx.line_of_sight(me.pos, enemy.pos)
            && cx.line_of_fire(me.pos, enemy.pos).last() == Some(&enemy.pos)
            && cx.tile(me.pos).is_some_and(|tile| !tile.threatened)
        {
            *action = Action::Attack(enemy.id);
        }
        Verdict::Allow
    }
}

/// The wielder and the id of the victim, if `event` is the wielder's hit.
fn own_hit(cx: &Context, event: &Event) -> Option<(Actor, ActorId)> {
    let &Event::Attacked { attacker, target, strike, .. } = event else { return None };
    let me = cx.own_actor().filter(|&me| me == attacker && strike.landed())?;
    Some((cx.omniscient().actor(me)?, target))
}

/// The axe's.
#[derive(Default, Serialize, Deserialize)]
pub struct Sweep;

impl Behaviour for Sweep {
    const TOPICS: &[Topic] = &[Topic::Attacked];

    fn on_event(&mut self, cx: &mut Context, event: &Event) {
        let Some((me, first)) = own_hit(cx, event) else { return };
        let beside = cx.omniscient().actors(Find::all().near(me.pos, 2));
        for other in beside
            .iter()
            .filter(|it| it.is_enemy() && it.id != first && it.pos.distance(me.pos) == 1)
        {
            let damage =
                cx.stat(me.id, "attack").unwrap_or(0) - cx.stat(other.id, "armour").unwrap_or(0);
            cx.damage_by(other.id, damage.max(1), "core:cutting");
        }
    }
}

/// The hammer's.
#[derive(Default, Serialize, Deserialize)]
pub struct KnockBack;

impl Behaviour for KnockBack {
    const TOPICS: &[Topic] = &[Topic::Attacked];

    fn on_event(&mut self, cx: &mut Context, event: &Event) {
        if let Some((me, victim)) = own_hit(cx, event).filter(|_| cx.dice().chance(40))
            && let Some(victim) = cx.omniscient().actor(victim)
            && let Some(dir) = me.pos.direction_to(victim.pos)
            && knock(cx, &victim, dir, 1)
        {
            cx.damage(victim.id, 2);
        }
    }
}
