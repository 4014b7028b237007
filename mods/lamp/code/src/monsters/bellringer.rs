//! The bellringer, which asks: who dies first?

use super::trail::Trail;
use shiver_sdk::prelude::*;

const TURNS_PER_RING: u32 = 3;
const MAX_RINGS: u32 = 3;

/// Runs, and calls everyone to where he saw you. The further he has got, the further that carries.
#[derive(Default, Serialize, Deserialize)]
pub struct Bellringer {
    trail: Trail,
    turns_run: u32,
}

impl Monster for Bellringer {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        let prey = self.trail.look_for_prey(turn);
        let is_alarmed = prey.is_some() || self.turns_run > 0;
        let has_breath = self.turns_run < TURNS_PER_RING * MAX_RINGS;
        if is_alarmed
            && has_breath
            && let Some(danger) = self.trail.end()
        {
            return self.raise_alarm(turn, danger);
        }
        turn.think(if self.turns_run == 0 { "listening" } else { "out of breath" });
        if let Some(prey) = prey
            && turn.can_reach(&prey)
        {
            return Action::Attack(prey.id);
        }
        Action::Wait
    }
}

impl Bellringer {
    /// Runs from `danger`, and stops to ring every few turns.
    fn raise_alarm(&mut self, turn: &Turn, danger: Pos) -> Action {
        self.turns_run += 1;
        if self.turns_run.is_multiple_of(TURNS_PER_RING) {
            let range = (turn.pos().distance(danger) + 9).min(18);
            turn.say("A bell clangs, and things stir in answer.");
            turn.noise(danger, range, "bell");
            turn.think("ringing");
            return Action::Wait;
        }
        turn.think("running to ring");
        turn.step_away(danger).unwrap_or(Action::Wait)
    }
}
