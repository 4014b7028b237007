//! The crab, which asks: how will you get at the one behind it?

use super::Trail;
use shiver_sdk::geometry::line;
use shiver_sdk::prelude::*;

/// Keeps to the line between its enemy and its nearest ally that is no crab.
#[derive(Default, Serialize, Deserialize)]
pub struct Crab {
    trail: Trail,
}

impl Monster for Crab {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        let Some(prey) = self.trail.prey(turn) else { return self.trail.follow(turn, "clicking") };
        let ward = turn.allies().find(|ally| ally.kind != turn.me().kind && !ally.hidden);
        let between = ward.map(|ward| line(ward.pos, prey.pos, |_| false)).unwrap_or_default();
        let post = between
            .iter()
            .take(2)
            .rfind(|&&pos| pos != prey.pos)
            .filter(|_| !turn.can_reach(&prey));
        let Some(&post) = post else {
            turn.think("pinching");
            return turn.attack_or_approach(prey);
        };
        turn.think("guarding");
        turn.mark(post);
        turn.step_toward(post).unwrap_or(Action::Wait)
    }
}
