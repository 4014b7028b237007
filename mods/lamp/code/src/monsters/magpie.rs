//! The magpie, which asks: how much do you want it back?

use super::Trail;
use shiver_sdk::prelude::*;

/// Steals one thing that is not being worn, and keeps away ever after.
#[derive(Default, Serialize, Deserialize)]
pub struct Magpie {
    trail: Trail,
    has_stolen: bool,
}

impl Monster for Magpie {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        let Some(prey) = self.trail.prey(turn) else {
            turn.think("perching");
            return if self.has_stolen {
                Action::Wait
            } else {
                self.trail.follow(turn, "perching")
            };
        };
        if self.has_stolen {
            let flight =
                (turn.pos().distance(prey.pos) <= 4).then(|| turn.step_away(prey.pos)).flatten();
            turn.think(if flight.is_some() { "fleeing with it" } else { "gloating" });
            return flight.unwrap_or(Action::Wait);
        }
        turn.think("eyeing your pack");
        let mut pack =
            if turn.can_reach(&prey) { turn.omniscient().inventory(prey.id) } else { Vec::new() };
        pack.retain(|item| !item.equipped);
        let Some(prize) = turn.dice().pick(&pack) else { return turn.attack_or_approach(prey) };
        turn.say(Message::new("{me} snatches {it}!").with("it", prize).if_seen(turn.pos()));
        turn.take(prize.id, turn.me().id);
        turn.think("fleeing with it");
        self.has_stolen = true;
        turn.step_away(prey.pos).unwrap_or(Action::Wait)
    }
}
