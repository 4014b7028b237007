//! The riveter, who asks: can you keep moving?

use super::area_attack::hit_all;
use super::shapes::clear_shot;
use super::technique::close_in;
use super::trail::Trail;
use super::windup::Windup;
use shiver_sdk::prelude::*;

const RIVETS_PER_BURST: u32 = 3;
const RELOAD_TURNS: u32 = 3;
const RANGE: i32 = 7;

/// Marks the line of his next rivet as he fires the last, and reloads after the third.
#[derive(Default, Serialize, Deserialize)]
pub struct Riveter {
    trail: Trail,
    shot: Windup,
    /// How many rivets of this burst he has aimed.
    aimed: u32,
    /// How many more turns he needs to reload.
    reloading: u32,
}

impl Monster for Riveter {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        if self.shot.must_wait(turn) {
            return Action::Wait;
        }
        if let Some(cells) = self.shot.release(turn) {
            turn.say(Message::new("{me} fires.").if_seen(turn.pos()));
            hit_all(turn, &cells);
        }
        if self.aimed == RIVETS_PER_BURST {
            self.aimed = 0;
            self.reloading = RELOAD_TURNS;
        }
        if self.reloading > 0 {
            self.reloading -= 1;
            turn.think("reloading");
            return Action::Wait;
        }
        let Some(prey) = self.trail.look_for_prey(turn) else {
            return self.trail.follow(turn, "tapping rivets");
        };
        if turn.pos().within(prey.pos, RANGE)
            && !turn.can_reach(&prey)
            && let Some(cells) = clear_shot(turn, &prey)
        {
            self.aimed += 1;
            return self.shot.announce(turn, cells, "{me} takes aim.", "about to fire");
        }
        close_in(turn, &prey)
    }
}
