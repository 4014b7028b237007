//! A monster that collects what lies about. Its bug needs one more item than it can carry, which it
//! then tries to pick up for ever.

use shiver_sdk::prelude::*;

#[derive(Default, Serialize, Deserialize)]
pub struct Scavenger;

impl Monster for Scavenger {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        let capacity = turn.stat(turn.me().id, "capacity").unwrap_or(0) as usize;
        let is_sated = turn.setting("fixed").is_true() && turn.inventory().len() >= capacity;
        match turn.items().first() {
            Some(item) if !is_sated && item.pos == turn.pos() => Action::PickUp(item.id),
            Some(item) if !is_sated => turn.step_toward(item.pos).unwrap_or(Action::Wait),
            _ => turn.wander(),
        }
    }
}
