//! The foreman, who asks: can you get past the workers?

use super::technique::hang_back;
use super::trail::Trail;
use shiver_sdk::prelude::*;

const HASTE_TURNS: u32 = 3;

/// Keeps one of his own side hasted, from well behind.
#[derive(Default, Serialize, Deserialize)]
pub struct Foreman {
    trail: Trail,
}

impl Monster for Foreman {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        let Some(prey) = self.trail.look_for_prey(turn) else {
            return self.trail.follow(turn, "checking his watch");
        };
        let Some(worker) = turn.allies().find(|ally| ally.kind != turn.me().kind && !ally.asleep)
        else {
            turn.think("cowering");
            return Action::Wait;
        };
        if worker.has_status("core:hasted") || turn.can_reach(&prey) {
            return hang_back(turn, &prey);
        }
        turn.say(Message::new("{me} whistles at {it}.").with("it", worker).if_seen(turn.pos()));
        turn.add_status(worker.id, "core:hasted", HASTE_TURNS);
        turn.think("whistling");
        turn.mark(worker.pos);
        Action::Wait
    }
}
