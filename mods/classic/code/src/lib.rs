//! The code of `classic`: one brain, and one rule.

use shiver_sdk::prelude::*;

/// Chases within a distance of four, and otherwise wanders.
#[derive(Default, Serialize, Deserialize)]
struct Enemy;

impl Monster for Enemy {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        match turn.nearest_enemy().filter(|hero| turn.pos().within(hero.pos, 4)) {
            Some(hero) => {
                turn.think("chasing");
                turn.attack_or_approach(hero)
            }
            None => {
                turn.think("wandering");
                turn.wander()
            }
        }
    }
}

/// Every fifth turn, an enemy comes through the middle of the left edge.
#[derive(Default, Serialize, Deserialize)]
struct Invasion;

impl Behaviour for Invasion {
    const TOPICS: &[Topic] = &[Topic::TurnEnd];

    fn on_turn_end(&mut self, cx: &mut Context) {
        if !cx.turn_number().is_multiple_of(5) {
            return;
        }
        let (level, world) = (cx.level(), cx.omniscient());
        let gate = Pos::new(0, level.bounds.centre().y);
        let has_room =
            world.actor_at(gate).is_none() && world.actors(Find::kind("enemy")).len() < 6;
        if has_room && !level.is_scenario {
            cx.spawn(Spawn::new("enemy", gate));
        }
    }
}

shiver_sdk::export!(Enemy, Invasion);

#[cfg(test)]
mod tests {
    use super::*;
    use shiver_sdk::kit::Map;

    #[test]
    fn an_enemy_chases_within_a_circle_of_four() {
        let thought = |map| Map::new(map).decide('e', &mut Enemy).thought;
        assert_eq!(thought("@...e"), "chasing");
        assert_eq!(thought("@....\n....e"), "wandering");
    }
}
