//! The behaviours that say when a knack acts.

use super::knack::Knack;
use crate::owner::bearer;
use shiver_sdk::prelude::*;

/// Acts on the other party to a blow. The knack is for a `hit` or a `critical` of its bearer's, or
/// for being `struck` by or making a `block` against someone beside the bearer.
#[derive(Default, Serialize, Deserialize)]
pub struct OnBlow;

impl Behaviour for OnBlow {
    const TOPICS: &[Topic] = &[Topic::Attacked];

    fn on_event(&mut self, cx: &mut Context, event: &Event) {
        let &Event::Attacked { attacker, target, strike, .. } = event else { return };
        if strike == Strike::Miss {
            return;
        }
        let knack = Knack::own(cx);
        let is_attacker = cx.own_actor() == Some(attacker);
        let is_its_moment = if is_attacker {
            (strike.landed() && knack.is_for("hit"))
                || (strike == Strike::Critical && knack.is_for("critical"))
        } else {
            knack.is_for(if strike.landed() { "struck" } else { "block" })
        };
        if is_its_moment
            && let Some(me) = bearer(cx)
            && let Some(other) = cx.omniscient().actor(if is_attacker { target } else { attacker })
            && (is_attacker || me.pos.distance(other.pos) == 1)
        {
            knack.perform(cx, &me, &[other.pos]);
        }
    }
}

/// Acts on the cell of one of its bearer's feats: a `dash`, a `shove`, a `throw` or a `kill`.
#[derive(Default, Serialize, Deserialize)]
pub struct OnFeat;

impl Behaviour for OnFeat {
    const TOPICS: &[Topic] = &[Topic::Signal];

    fn on_event(&mut self, cx: &mut Context, event: &Event) {
        let Event::Signal { signal, .. } = event else { return };
        let knack = Knack::own(cx);
        if knack.is_for(signal.name.name())
            && signal.actor == cx.own_actor()
            && let Some(pos) = signal.pos
            && let Some(me) = bearer(cx)
        {
            knack.perform(cx, &me, &[pos]);
        }
    }
}

/// Acts when its bearer gets off a marked cell.
#[derive(Default, Serialize, Deserialize)]
pub struct OnDodge;

impl Behaviour for OnDodge {
    const TOPICS: &[Topic] = &[Topic::Moved];

    fn on_event(&mut self, cx: &mut Context, event: &Event) {
        let is_marked = |pos| cx.tile(pos).is_some_and(|tile| tile.threatened);
        if let &Event::Moved { from, to, .. } = event
            && is_marked(from)
            && !is_marked(to)
            && let Some(me) = bearer(cx)
        {
            Knack::own(cx).perform(cx, &me, &[]);
        }
    }
}

/// Acts on the cells that its item's ability covers.
#[derive(Default, Serialize, Deserialize)]
pub struct OnUse;

impl Behaviour for OnUse {
    const TOPICS: &[Topic] = &[Topic::Use];

    fn on_use(&mut self, cx: &mut Context, usage: &Usage) -> Verdict {
        if let Some(user) = cx.omniscient().actor(usage.user) {
            cx.show(usage.cells.clone(), '*', "cyan");
            Knack::own(cx).perform(cx, &user, &usage.cells);
        }
        Verdict::Allow
    }
}

/// Acts on whoever its item is thrown at and hits.
#[derive(Default, Serialize, Deserialize)]
pub struct OnLanding;

impl Behaviour for OnLanding {
    const TOPICS: &[Topic] = &[Topic::Landed];

    fn on_event(&mut self, cx: &mut Context, event: &Event) {
        // An item that is being carried also hears of any other item that hits its holder.
        if let Event::Landed { item, by, hit: Some(victim), .. } = event
            && cx.own_item() == Some(item.id)
            && let Some(thrower) = cx.omniscient().actor(*by)
            && let Some(victim) = cx.omniscient().actor(*victim)
        {
            Knack::own(cx).perform(cx, &thrower, &[victim.pos]);
        }
    }
}
