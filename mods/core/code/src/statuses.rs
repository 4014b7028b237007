//! The statuses that need code.

use shiver_sdk::prelude::*;

/// Hurts its bearer each turn and sets fire to flammable ground, until water puts it out.
#[derive(Default, Serialize, Deserialize)]
pub struct Burning;

impl Behaviour for Burning {
    const TOPICS: &[Topic] = &[Topic::TurnEnd];

    fn on_turn_end(&mut self, cx: &mut Context) {
        let Some(id) = cx.own_actor() else { return };
        let Some(me) = cx.omniscient().actor(id) else { return };
        let tile = cx.tile(me.pos).unwrap_or_default();
        if me.has_status("wet") || tile.has_tag("wet") {
            cx.say(Message::new("The flames on {me} hiss out.").if_seen(me.pos));
            cx.remove_status(me.id, "burning");
            return;
        }
        if tile.has_tag("flammable") {
            cx.set_field("fire", [me.pos], 3);
        }
        cx.damage_by(me.id, 2, "fire");
    }
}

/// Takes a hit point from its bearer each turn.
#[derive(Default, Serialize, Deserialize)]
pub struct Poisoned;

impl Behaviour for Poisoned {
    const TOPICS: &[Topic] = &[Topic::TurnEnd];

    fn on_turn_end(&mut self, cx: &mut Context) {
        if let Some(me) = cx.own_actor() {
            cx.damage_by(me, 1, "poison");
        }
    }
}

/// Turns a step into a struggle, which takes the turn.
#[derive(Default, Serialize, Deserialize)]
pub struct Rooted;

impl Behaviour for Rooted {
    const TOPICS: &[Topic] = &[Topic::Action];

    fn before_action(&mut self, cx: &mut Context, actor: ActorId, action: &mut Action) -> Verdict {
        if let Some(me) = cx.omniscient().actor(actor)
            && matches!(action, Action::Move(_))
        {
            cx.say(Message::new("{me} {me:struggle|struggles} to get free.").if_seen(me.pos));
            *action = Action::Wait;
        }
        Verdict::Allow
    }
}

/// Halves the damage that its bearer takes.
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
