//! The mutineer, who asks: can you hold your blow?

use super::area_attack::announced_damage;
use super::technique::close_in;
use super::trail::Trail;
use crate::owner::bearer;
use shiver_sdk::prelude::*;

const TURNS_PER_GUARD: u32 = 3;

/// Goes on guard for one turn in every three, and fights plainly on the others.
#[derive(Default, Serialize, Deserialize)]
pub struct Mutineer {
    trail: Trail,
    /// How many turns he has spent within reach of his prey.
    engaged: u32,
}

impl Monster for Mutineer {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        let Some(prey) = self.trail.look_for_prey(turn) else {
            return self.trail.follow(turn, "picking his teeth");
        };
        if !turn.can_reach(&prey) {
            return close_in(turn, &prey);
        }
        self.engaged += 1;
        if self.engaged % TURNS_PER_GUARD != 1 {
            return close_in(turn, &prey);
        }
        turn.say(Message::new("{me} comes on guard, and dares you.").if_seen(turn.pos()));
        turn.think("on guard: do not strike");
        turn.add_status(turn.me().id, "on_guard", 1);
        Action::Wait
    }
}

/// The status of one who is on guard: a blow does nothing to them, and is answered.
#[derive(Default, Serialize, Deserialize)]
pub struct Parry;

impl Behaviour for Parry {
    const TOPICS: &[Topic] = &[Topic::Effect, Topic::Attacked];

    fn before_effect(&mut self, cx: &mut Context, effect: &mut Effect) -> Verdict {
        if let Effect::Damage { target, amount, source: DamageSource::Blow, .. } = effect
            && fit_bearer(cx).is_some_and(|me| me.id == *target)
        {
            *amount = 0;
        }
        Verdict::Allow
    }

    fn on_event(&mut self, cx: &mut Context, event: &Event) {
        if let &Event::Attacked { attacker, target, strike, .. } = event
            && strike.landed()
            && let Some(me) = fit_bearer(cx).filter(|me| me.id == target)
        {
            cx.say(Message::new("{me} turns the blow, and ripostes!").if_seen(me.pos));
            let damage = announced_damage(cx, me.id);
            cx.damage_from(attacker, damage, None, DamageSource::Ability, Some(me.id));
        }
    }
}

/// Whoever is on guard, unless they are stunned.
fn fit_bearer(cx: &Context) -> Option<Actor> {
    bearer(cx).filter(|me| !me.has_status("core:stunned"))
}
