//! A monster that runs when it is hurt. Its bug needs it to be cornered, with no cell free nearby.

use shiver_sdk::prelude::*;

#[derive(Default, Serialize, Deserialize)]
pub struct Skirmisher;

impl Monster for Skirmisher {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        let Some(enemy) = turn.nearest_enemy() else { return turn.wander() };
        if turn.me().health_percent() > 50 {
            return turn.attack_or_approach(enemy);
        }
        if let Some(step) = turn.step_away(enemy.pos) {
            return step;
        }
        if !turn.can_reach(&enemy) {
            return Action::Wait;
        }

        turn.think("vaulting clear");
        let landings = turn.free_cells(turn.pos(), 3);
        if landings.is_empty() && turn.setting("fixed").is_true() {
            return Action::Attack(enemy.id);
        }
        let farthest = landings.into_iter().max_by_key(|cell| cell.distance(enemy.pos));
        turn.teleport(turn.me().id, farthest.unwrap());
        Action::Wait
    }
}
