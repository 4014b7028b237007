//! The crab, which asks: how will you get at the one behind it?

use super::trail::Trail;
use shiver_sdk::geometry::line;
use shiver_sdk::prelude::*;

/// Keeps to the line between its enemy and its nearest ally that is no crab.
#[derive(Default, Serialize, Deserialize)]
pub struct Crab {
    trail: Trail,
}

impl Monster for Crab {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        let Some(prey) = self.trail.look_for_prey(turn) else {
            return self.trail.follow(turn, "clicking");
        };
        if let Some(post) = guard_post(turn, prey.pos)
            && !turn.can_reach(&prey)
        {
            turn.think("guarding");
            turn.mark(post);
            return turn.step_toward(post).unwrap_or(Action::Wait);
        }
        turn.think("pinching");
        turn.attack_or_approach(prey)
    }
}

/// The cell from which to shield an ally: two steps from it towards `prey`, or one if the prey
/// stands on the second.
fn guard_post(turn: &Turn, prey: Pos) -> Option<Pos> {
    let ally = turn.allies().find(|ally| ally.kind != turn.me().kind && !ally.hidden)?;
    let between = line(ally.pos, prey, |_| false);
    between.into_iter().take(2).rfind(|&pos| pos != prey)
}
