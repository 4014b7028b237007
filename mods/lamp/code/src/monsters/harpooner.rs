//! The harpooner, which asks: can you count to two?

use super::trail::Trail;
use shiver_sdk::prelude::*;

const RELOAD_TURNS: u32 = 2;
/// She backs away from prey that is nearer than this.
const SAFE_DISTANCE: i32 = 3;
/// How many steps she backs away between shots.
const MAX_STEPS_BACK: u32 = 2;
/// From further off than this she walks closer, and does not sidestep for a shot.
const MAX_SIDESTEP_DISTANCE: i32 = 5;

/// Backs off a step or two, shoots, and stands still to reload. Her `reach` is her range.
#[derive(Default, Serialize, Deserialize)]
pub struct Harpooner {
    trail: Trail,
    /// How many more turns she needs to reload.
    reloading: u32,
    steps_back: u32,
}

impl Monster for Harpooner {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        let prey = self.trail.look_for_prey(turn);
        if self.reloading > 0 {
            self.reloading -= 1;
            turn.think(if self.reloading > 0 { "reloading" } else { "loaded" });
            return Action::Wait;
        }
        let Some(prey) = prey else { return self.trail.follow(turn, "on watch") };
        let is_crowded =
            turn.pos().distance(prey.pos) < SAFE_DISTANCE && self.steps_back < MAX_STEPS_BACK;
        if is_crowded && let Some(step) = turn.step_away(prey.pos) {
            self.steps_back += 1;
            turn.think("backing off");
            return step;
        }
        if turn.can_reach(&prey) {
            self.reloading = RELOAD_TURNS;
            self.steps_back = 0;
            turn.show_missile(turn.line_of_fire(turn.pos(), prey.pos), '·', "white");
            turn.think("reloading");
            return Action::Attack(prey.id);
        }
        turn.think("looking for a shot");
        if turn.pos().distance(prey.pos) <= MAX_SIDESTEP_DISTANCE
            && let Some(dir) = sidestep_for_shot(turn, prey.pos)
        {
            return Action::Move(dir);
        }
        turn.attack_or_approach(prey)
    }
}

/// A step to a cell that has a clear shot at `prey` from a safe distance.
fn sidestep_for_shot(turn: &Turn, prey: Pos) -> Option<Dir> {
    turn.free_directions().find(|&dir| {
        let pos = turn.pos() + dir;
        pos.distance(prey) >= SAFE_DISTANCE && turn.line_of_fire(pos, prey).last() == Some(&prey)
    })
}
