//! Falling into a chasm or deep water.

use shiver_sdk::prelude::*;

/// A tile that swallows whoever can no longer fly or swim on it.
#[derive(Default, Serialize, Deserialize)]
pub struct Fall;

impl Behaviour for Fall {
    const TOPICS: &[Topic] = &[Topic::Stranded];

    fn on_event(&mut self, cx: &mut Context, _: &Event) {
        let Some(me) = cx.own_actor().and_then(|id| cx.omniscient().actor(id)) else { return };
        // The same action may have moved it, or have given it another way to stay up.
        let Some(tile) = cx.tile(me.pos).filter(|tile| tile.cost.is_none()) else { return };
        let line =
            if tile.has_tag("wet") { "{me} {me:go|goes} under." } else { "{me} {me:fall|falls}." };
        cx.say(Message::new(line).if_seen(me.pos));
        cx.kill(me.id, DamageSource::Fall, None);
    }
}
