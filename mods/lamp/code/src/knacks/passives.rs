//! What perks and gear do all the time, and not at one moment.

use crate::owner::{own_definition, text_of};
use shiver_sdk::prelude::*;

/// Adds its `bonus` to its bearer's blows and throws, or to those that `when` and `against` pick out.
#[derive(Default, Serialize, Deserialize)]
pub struct Edge;

impl Behaviour for Edge {
    const TOPICS: &[Topic] = &[Topic::Dealing];

    fn before_effect(&mut self, cx: &mut Context, effect: &mut Effect) -> Verdict {
        let Effect::Damage { target, amount, source, .. } = effect else { return Verdict::Allow };
        if !matches!(source, DamageSource::Blow | DamageSource::Throw) {
            return Verdict::Allow;
        }
        let definition = own_definition(cx);
        let is_right_source =
            *source == DamageSource::Throw || text_of(&definition, "when") != Some("throw");
        let is_right_victim = text_of(&definition, "against").is_none_or(|status| {
            cx.omniscient().actor(*target).is_some_and(|victim| victim.has_status(status))
        });
        if is_right_source && is_right_victim {
            *amount += definition.property("bonus").number();
        }
        Verdict::Allow
    }
}

/// Gives its bearer the item that it `gives` on each new floor.
#[derive(Default, Serialize, Deserialize)]
pub struct Quiver;

impl Behaviour for Quiver {
    const TOPICS: &[Topic] = &[Topic::Arrived];

    fn on_event(&mut self, cx: &mut Context, event: &Event) {
        if let Event::Arrived { first_visit: true, .. } = event
            && let Some(me) = cx.own_actor()
            && let Some(kind) = text_of(&own_definition(cx), "gives")
        {
            let item = cx.give(me, kind);
            cx.say(Message::new("You add {it} to your pack.").with("it", item));
        }
    }
}

/// The salamander's perk: burning heals.
#[derive(Default, Serialize, Deserialize)]
pub struct Bask;

impl Behaviour for Bask {
    const TOPICS: &[Topic] = &[Topic::Effect];

    fn before_effect(&mut self, cx: &mut Context, effect: &mut Effect) -> Verdict {
        if let Effect::Damage { target, kind: Some(kind), .. } = effect
            && kind.is("core:fire")
        {
            cx.heal(*target, 2);
        }
        Verdict::Allow
    }
}

/// Heals its bearer by 1 on each turn.
#[derive(Default, Serialize, Deserialize)]
pub struct Knit;

impl Behaviour for Knit {
    const TOPICS: &[Topic] = &[Topic::TurnEnd];

    fn on_turn_end(&mut self, cx: &mut Context) {
        if let Some(me) = cx.own_actor() {
            cx.heal(me, 1);
        }
    }
}
