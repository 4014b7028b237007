//! A mod with a deliberate bug: its monster divides by zero on its fourth step.

use shiver_sdk::prelude::*;

#[derive(Default, Serialize, Deserialize)]
struct Walker {
    steps: i32,
}

impl Monster for Walker {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        self.steps += 1;
        log!("its stride is {}", 12 / (4 - self.steps));
        turn.think(format!("step {}", self.steps));
        Action::Move(Dir::West)
    }
}

shiver_sdk::export!(Walker);
