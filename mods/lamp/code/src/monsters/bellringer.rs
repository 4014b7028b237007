//! The bellringer, which asks: who dies first?

use super::Trail;
use shiver_sdk::prelude::*;

/// He rings once in so many turns of running, and so many times in all.
const STRIDES: u32 = 3;
const PEALS: u32 = 3;

/// Runs, and calls everyone to where he saw you. The further he has got, the further that carries.
#[derive(Default, Serialize, Deserialize)]
pub struct Bellringer {
    trail: Trail,
    turns_run: u32,
}

impl Monster for Bellringer {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        let prey = self.trail.prey(turn);
        let is_alarmed = (prey.is_some() || self.turns_run > 0) && self.turns_run < STRIDES * PEALS;
        let Some(danger) = self.trail.end().filter(|_| is_alarmed) else {
            turn.think(if self.turns_run == 0 { "listening" } else { "out of breath" });
            return prey
                .filter(|prey| turn.can_reach(prey))
                .map_or(Action::Wait, |prey| Action::Attack(prey.id));
        };
        self.turns_run += 1;
        if self.turns_run.is_multiple_of(STRIDES) {
            turn.say("A bell clangs, and things stir in answer.");
            turn.noise(danger, (turn.pos().distance(danger) + 9).min(18), "bell");
            turn.think("ringing");
            return Action::Wait;
        }
        turn.think("running to ring");
        turn.step_away(danger).unwrap_or(Action::Wait)
    }
}
