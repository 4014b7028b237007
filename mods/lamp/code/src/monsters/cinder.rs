//! The cinder, which asks: have you anything to throw, or anything wet?

use super::area_attack::announced_damage;
use super::technique::close_in;
use super::trail::Trail;
use shiver_sdk::prelude::*;

/// Flies at its prey, flares beside it for a turn, and spends itself in flame.
#[derive(Default, Serialize, Deserialize)]
pub struct Cinder {
    trail: Trail,
    is_flaring: bool,
}

impl Monster for Cinder {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        let Some(prey) = self.trail.look_for_prey(turn) else {
            return self.trail.follow(turn, "smouldering");
        };
        let was_flaring = self.is_flaring;
        self.is_flaring = turn.can_reach(&prey);
        if !self.is_flaring {
            return close_in(turn, &prey);
        }
        if was_flaring {
            burst(turn, &prey);
        } else {
            turn.think("about to burst");
        }
        Action::Wait
    }
}

fn burst(turn: &Turn, prey: &Actor) {
    if prey.has_status("core:wet") {
        turn.say(Message::new("{me} hisses, and goes out.").if_seen(prey.pos));
    } else {
        turn.say(Message::new("{me} bursts into flame!").if_seen(prey.pos));
        turn.damage_by(prey.id, announced_damage(turn, turn.me().id), "core:fire");
        turn.add_status(prey.id, "core:burning", 2);
    }
    turn.remove(turn.me().id);
}
