//! A monster that keeps to the dark. Shows asking how lit a cell is.

use shiver_sdk::prelude::*;

#[derive(Default, Serialize, Deserialize)]
struct Grue;

impl Monster for Grue {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        let Some(enemy) = turn.nearest_enemy() else { return Action::Wait };
        let here = turn.me().pos;
        if turn.light(here) > 0 {
            turn.think("fleeing the light");
            return turn.step_away(enemy.pos).unwrap_or(Action::Wait);
        }
        match turn.attack_or_approach(enemy) {
            Action::Move(dir) if turn.light(here + dir) > 0 => Action::Wait,
            action => action,
        }
    }
}

shiver_sdk::export!(Grue);

#[cfg(test)]
mod tests {
    use super::*;
    use shiver_sdk::kit::Map;

    #[test]
    fn it_backs_out_of_the_light() {
        let map = Map::new("@.g..").dark().light(Pos::new(0, 0), 3);
        assert_eq!(map.decide('g', &mut Grue).action, Action::Move(Dir::East));
    }
}
