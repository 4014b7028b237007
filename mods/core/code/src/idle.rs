//! The brain that does nothing.

use shiver_sdk::prelude::*;

/// Always waits. It suits statues, shopkeepers and training dummies.
#[derive(Default, Serialize, Deserialize)]
pub struct Idle;

impl Monster for Idle {
    fn on_monster_turn(&mut self, _: &mut Turn) -> Action {
        Action::Wait
    }
}
