//! The statuses that need code.

use shiver_sdk::prelude::*;

/// Hurts, and lights what burns underfoot, until water puts it out.
#[derive(Default, Serialize, Deserialize)]
pub struct Burning;

impl Behaviour for Burning {
    const TOPICS: &[Topic] = &[Topic::TurnEnd];

    fn on_turn_end(&mut self, cx: &mut Context) {
        let Some(me) = cx.own_actor().and_then(|id| cx.omniscient().actor(id)) else { return };
        let tile = cx.tile(me.pos).unwrap_or_default();
        if me.has_status("wet") || tile.has_tag("wet") {
            cx.say(Message::new("The flames on {me} hiss out.").if_seen(me.pos));
            return cx.remove_status(me.id, "burning");
        }
        if tile.has_tag("flammable") {
            cx.set_field("fire", [me.pos], 3);
        }
        cx.damage_by(me.id, 2, "fire");
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Poisoned;

impl Behaviour for Poisoned {
    const TOPICS: &[Topic] = &[Topic::TurnEnd];

    fn on_turn_end(&mut self, cx: &mut Context) {
        cx.own_actor().into_iter().for_each(|me| cx.damage_by(me, 1, "poison"));
    }
}

/// Turns a step into a struggle, which takes the turn.
#[derive(Default, Serialize, Deserialize)]
pub struct Rooted;

impl Behaviour for Rooted {
    const TOPICS: &[Topic] = &[Topic::Action];

    fn before_action(&mut self, cx: &mut Context, actor: ActorId, action: &mut Action) -> Verdict {
        if let (Action::Move(_), Some(me)) = (&action, cx.omniscient().actor(actor)) {
            cx.say(Message::new("{me} {me:struggle|struggles} to get free.").if_seen(me.pos));
            *action = Action::Wait;
        }
        Verdict::Allow
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Shielded;

impl Behaviour for Shielded {
    const TOPICS: &[Topic] = &[Topic::Effect];

    fn before_effect(&mut self, _: &mut Context, effect: &mut Effect) -> Verdict {
        if let Effect::Damage { amount, .. } = effect {
            *amount /= 2;
        }
        Verdict::Allow
    }
}
