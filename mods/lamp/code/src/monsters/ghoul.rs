//! The ghoul, which asks: will you let it finish its dinner?

use super::technique::close_in;
use super::trail::Trail;
use shiver_sdk::prelude::*;

const GORGED_TURNS: u32 = 30;
const EATING_TURNS: u32 = 2;

/// Prefers any corpse in sight to a fight.
#[derive(Default, Serialize, Deserialize)]
pub struct Ghoul {
    trail: Trail,
}

impl Monster for Ghoul {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        let prey = self.trail.look_for_prey(turn);
        if let Some(corpse) = turn.corpses().next() {
            if turn.pos().distance(corpse.pos) <= 1 {
                feed(turn, corpse);
                return Action::Wait;
            }
            if let Some(step @ Action::Move(_)) = turn.step_toward(corpse.pos) {
                turn.think("smelling meat");
                return step;
            }
        }
        match prey {
            Some(prey) => close_in(turn, &prey),
            None => self.trail.follow(turn, "gnawing a bone"),
        }
    }
}

fn feed(turn: &Turn, corpse: &Item) {
    let me = turn.me();
    turn.say(Message::new("{me} falls on {it}, and feeds.").with("it", corpse).if_seen(me.pos));
    turn.think("feeding");
    turn.destroy(corpse.id);
    turn.heal(me.id, me.max_hp);
    turn.add_status(me.id, "gorged", GORGED_TURNS);
    turn.add_status(me.id, "core:stunned", EATING_TURNS);
}
