//! A monster that plans its way. Its bug needs an enemy that it can see and has no path to.

use shiver_sdk::prelude::*;

#[derive(Default, Serialize, Deserialize)]
pub struct Tracker;

impl Monster for Tracker {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        let Some(enemy) = turn.nearest_enemy() else { return Action::Wait };
        if turn.can_reach(&enemy) {
            return Action::Attack(enemy.id);
        }

        let path = turn.path(Route::new(turn.pos(), enemy.pos).avoid_tag("wet", 300));
        if path.is_none() && turn.setting("fixed").is_true() {
            return Action::Wait;
        }
        let path = path.expect("what can be seen can be reached");
        let dir = path.first().and_then(|&next| turn.pos().direction_to(next));
        match dir.map(Action::Move) {
            Some(step) if turn.could(step.clone()).is_ok() => step,
            _ => Action::Wait,
        }
    }
}
