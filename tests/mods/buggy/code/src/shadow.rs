//! A monster that walks where its prey has walked. Its bug needs prey that it can see and cannot
//! follow, so that the trail which it remembers only grows.

use shiver_sdk::prelude::*;

const LONGEST_TRAIL: usize = 30;

#[derive(Default, Serialize, Deserialize)]
pub struct Shadow {
    /// Where the prey was on each turn, oldest first.
    trail: Vec<Pos>,
}

impl Monster for Shadow {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        if let Some(prey) = turn.nearest_enemy() {
            if turn.can_reach(&prey) {
                self.trail.clear();
                return Action::Attack(prey.id);
            }
            self.trail.push(prey.pos);
        }
        if self.trail.len() > LONGEST_TRAIL && turn.setting("fixed").is_true() {
            self.trail.remove(0);
        }

        let step = self.trail.first().and_then(|&oldest| turn.step_toward(oldest));
        if step.is_some() || self.trail.first() == Some(&turn.pos()) {
            self.trail.remove(0);
        }
        step.unwrap_or(Action::Wait)
    }
}
