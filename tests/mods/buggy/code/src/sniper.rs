//! A monster that aims before it shoots. Its bug needs the target to be gone by the next turn, so
//! the target cannot be the player.

use shiver_sdk::prelude::*;

#[derive(Default, Serialize, Deserialize)]
pub struct Sniper {
    target: Option<ActorId>,
}

impl Monster for Sniper {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        let Some(id) = self.target.take() else {
            self.target = turn.nearest_enemy().map(|enemy| enemy.id);
            return Action::Wait;
        };

        let target = turn.omniscient().actor(id);
        if target.is_none() && turn.setting("fixed").is_true() {
            return Action::Wait;
        }
        let target = target.unwrap();
        if turn.line_of_sight(turn.pos(), target.pos) {
            turn.show_missile(turn.line_of_fire(turn.pos(), target.pos), '*', "white");
            turn.damage(target.id, 2);
        }
        Action::Wait
    }
}
