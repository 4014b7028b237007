//! The puffer, which asks: where do you want it to die?

use super::area_attack::hit_all;
use super::shapes::square;
use super::trail::Trail;
use super::windup::Windup;
use shiver_sdk::prelude::*;

/// Drifts up to its prey, swells, and bursts.
#[derive(Default, Serialize, Deserialize)]
pub struct Puffer {
    trail: Trail,
    swelling: Windup,
}

impl Monster for Puffer {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        if self.swelling.must_wait(turn) {
            return Action::Wait;
        }
        if let Some(cells) = self.swelling.release(turn) {
            hit_all(turn, &cells);
            turn.set_stat(turn.me().id, "hp", 0);
            return Action::Wait;
        }
        let Some(prey) = self.trail.look_for_prey(turn) else {
            return self.trail.follow(turn, "drifting");
        };
        if turn.can_reach(&prey) {
            let cells = square(turn, turn.pos());
            return self.swelling.announce(turn, cells, "{me} swells.", "about to burst");
        }
        turn.think("drifting closer");
        turn.attack_or_approach(prey)
    }
}

/// However its monster dies, it leaves gas.
#[derive(Default, Serialize, Deserialize)]
pub struct Gassy;

impl Behaviour for Gassy {
    const TOPICS: &[Topic] = &[Topic::Died];

    fn on_event(&mut self, cx: &mut Context, event: &Event) {
        let Event::Died { actor, .. } = event else { return };
        cx.say(Message::new("It bursts into a cloud of gas.").if_seen(actor.pos));
        cx.show(square(cx, actor.pos), '*', "light_green");
        cx.set_field("core:gas", square(cx, actor.pos), 6);
    }
}
