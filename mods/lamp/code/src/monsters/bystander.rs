//! The brain of the folk who are not out to kill you.

use shiver_sdk::prelude::*;

/// Stays where it is, unless that is in fire or gas, or is about to be struck.
#[derive(Default, Serialize, Deserialize)]
pub struct Bystander;

impl Monster for Bystander {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        let is_safe = |pos| turn.tile(pos).is_some_and(|tile| !tile.hazard && !tile.threatened);
        if is_safe(turn.pos()) {
            return Action::Wait;
        }
        let escape = turn.free_directions().find(|&dir| is_safe(turn.pos() + dir));
        escape.map_or(Action::Wait, Action::Move)
    }
}
