//! The price of fleeing a floor. Whoever is close also `pursues` by the stairs.

use shiver_sdk::prelude::*;

/// An enemy this near has followed the player, and has had no rest.
const PURSUIT_DISTANCE: i32 = 3;

/// When the player comes back to a floor, the enemies there have healed.
#[derive(Default, Serialize, Deserialize)]
pub struct Reprisal;

impl Behaviour for Reprisal {
    const TOPICS: &[Topic] = &[Topic::Arrived];

    fn on_event(&mut self, cx: &mut Context, event: &Event) {
        let Event::Arrived { first_visit: false, .. } = event else { return };
        let here = cx.omniscient().player().pos;
        let mut has_healed = false;
        for actor in cx.omniscient().actors(Find::all()) {
            if actor.is_enemy()
                && actor.hp < actor.max_hp
                && actor.pos.distance(here) > PURSUIT_DISTANCE
            {
                cx.heal(actor.id, actor.max_hp - actor.hp);
                has_healed = true;
            }
        }
        if has_healed {
            cx.say("What you left here has had time to lick its wounds.");
        }
    }
}
