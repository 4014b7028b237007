//! The tutorial's monster.

use shiver_sdk::prelude::*;

/// Stands still until it first sees the player, shivers for a turn, and then attacks.
#[derive(Default, Serialize, Deserialize)]
pub struct Skeleton {
    has_shivered: bool,
    last_seen: Option<Pos>,
}

impl Monster for Skeleton {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        if let Some(prey) = turn.nearest_enemy() {
            self.last_seen = Some(prey.pos);
            if prey.is_player() && !self.has_shivered {
                self.has_shivered = true;
                turn.say("Skeleton shivers to its bones.");
                turn.think("shivering");
                return Action::Wait;
            }
            turn.think("hunting");
            return turn.attack_or_approach(prey);
        }
        self.search(turn)
    }
}

impl Skeleton {
    /// Walks to the latest noise that was not a fight, or else to where it last saw its prey.
    fn search(&mut self, turn: &Turn) -> Action {
        if let Some(noise) = turn.noises().iter().rfind(|noise| &*noise.label != "fight") {
            self.last_seen = Some(noise.pos);
        }
        if let Some(goal) = self.last_seen
            && let Some(step) = turn.step_toward(goal)
        {
            turn.think("searching");
            return step;
        }
        self.last_seen = None;
        turn.think("keeping watch");
        Action::Wait
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use shiver_sdk::kit::Map;

    #[test]
    fn it_shivers_once_and_then_comes() {
        let map = Map::new("@.......s");
        let mut skeleton = Skeleton::default();
        let first = map.decide('s', &mut skeleton);
        assert_eq!((first.action, first.effects.len()), (Action::Wait, 1));
        let second = map.decide('s', &mut skeleton);
        assert_eq!((second.action, second.effects.len()), (Action::Move(Dir::West), 0));
    }

    #[test]
    fn it_sees_no_further_than_eight() {
        let decision = Map::new("@........s").decide('s', &mut Skeleton::default());
        assert_eq!((decision.action, decision.effects.len()), (Action::Wait, 0));
    }

    #[test]
    fn it_goes_to_where_it_last_saw_you() {
        let mut skeleton = Skeleton { has_shivered: true, last_seen: Some(Pos::new(2, 0)) };
        assert_eq!(Map::new("@#..s").decide('s', &mut skeleton).action, Action::Move(Dir::West));
    }
}
