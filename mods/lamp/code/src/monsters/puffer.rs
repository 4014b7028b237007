//! The puffer, which asks: where do you want it to die?

use super::habits::{might, standing_on};
use super::{Trail, Windup};
use shiver_sdk::prelude::*;

/// Drifts up to its prey, swells, and bursts.
#[derive(Default, Serialize, Deserialize)]
pub struct Puffer {
    trail: Trail,
    swelling: Windup,
}

impl Monster for Puffer {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        if self.swelling.is_early(turn) {
            return Action::Wait;
        }
        if let Some(cells) = self.swelling.release(turn) {
            let others = standing_on(turn, &cells).into_iter().filter(|it| it.id != turn.me().id);
            others.for_each(|it| turn.damage(it.id, might(turn)));
            turn.set_stat(turn.me().id, "hp", 0);
            return Action::Wait;
        }
        match self.trail.prey(turn) {
            Some(prey) if turn.can_reach(&prey) => self.swelling.announce(
                turn,
                around(turn, turn.pos()),
                "{me} swells.",
                "about to burst",
            ),
            Some(prey) => {
                turn.think("drifting closer");
                turn.attack_or_approach(prey)
            }
            None => self.trail.follow(turn, "drifting"),
        }
    }
}

fn around(cx: &Context, centre: Pos) -> Vec<Pos> {
    let is_open = |&pos: &Pos| cx.tile(pos).is_some_and(|tile| !tile.solid);
    [centre].into_iter().chain(centre.neighbours()).filter(is_open).collect()
}

/// However its monster dies, it leaves gas.
#[derive(Default, Serialize, Deserialize)]
pub struct Gassy;

impl Behaviour for Gassy {
    const TOPICS: &[Topic] = &[Topic::Died];

    fn on_event(&mut self, cx: &mut Context, event: &Event) {
        let Event::Died { actor, .. } = event else { return };
        cx.say(Message::new("It bursts into a cloud of gas.").if_seen(actor.pos));
        cx.show(around(cx, actor.pos), '*', "light_green");
        cx.set_field("core:gas", around(cx, actor.pos), 6);
    }
}
