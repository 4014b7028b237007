//! A monster. Its struct is its memory, which the game keeps from turn to turn.

use shiver_sdk::prelude::*;

#[derive(Default, Serialize, Deserialize)]
struct Stalker {
    last_seen: Option<Pos>,
}

impl Monster for Stalker {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        if let Some(prey) = turn.nearest_enemy() {
            self.last_seen = Some(prey.pos);
            turn.think("stalking");
            return turn.attack_or_approach(prey);
        }
        turn.think("searching");
        if let Some(pos) = self.last_seen
            && let Some(step) = turn.step_toward(pos)
        {
            return step;
        }
        turn.wander()
    }
}

shiver_sdk::export!(Stalker);

#[cfg(test)]
mod tests {
    use super::*;
    use shiver_sdk::kit::Map;

    #[test]
    fn it_comes_for_the_player() {
        let decision = Map::new("@...m").decide('m', &mut Stalker::default());
        assert_eq!(decision.action, Action::Move(Dir::West));
    }
}
