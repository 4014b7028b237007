//! The harpooner, which asks: can you count to two?

use super::Trail;
use shiver_sdk::prelude::*;

const RELOAD: u32 = 2;

/// Backs off a step or two, shoots, and stands still to reload. Her `reach` is her range.
#[derive(Default, Serialize, Deserialize)]
pub struct Harpooner {
    trail: Trail,
    reloading: u32,
    steps_back: u32,
}

impl Monster for Harpooner {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        let prey = self.trail.prey(turn);
        if self.reloading > 0 {
            self.reloading -= 1;
            turn.think(if self.reloading > 0 { "reloading" } else { "loaded" });
            return Action::Wait;
        }
        let Some(prey) = prey else { return self.trail.follow(turn, "on watch") };
        let is_crowded = turn.pos().distance(prey.pos) < 3 && self.steps_back < 2;
        if let Some(step) = is_crowded.then(|| turn.step_away(prey.pos)).flatten() {
            self.steps_back += 1;
            turn.think("backing off");
            return step;
        }
        if turn.can_reach(&prey) {
            (self.reloading, self.steps_back) = (RELOAD, 0);
            turn.show_missile(turn.line_of_fire(turn.pos(), prey.pos), '·', "white");
            turn.think("reloading");
            return Action::Attack(prey.id);
        }
        turn.think("looking for a shot");
        let has_shot = |pos: Pos| {
            pos.distance(prey.pos) >= 3
                && turn.line_of_fire(pos, prey.pos).last() == Some(&prey.pos)
        };
        let aside = turn
            .free_directions()
            .find(|&dir| turn.pos().distance(prey.pos) <= 5 && has_shot(turn.pos() + dir));
        aside.map_or_else(|| turn.attack_or_approach(prey), Action::Move)
    }
}
