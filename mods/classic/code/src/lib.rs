//! The code of `classic`: one brain, and one rule.

use shiver_sdk::prelude::*;

/// How near the hero must be for an enemy to chase him.
const CHASE_RANGE: i32 = 4;
const TURNS_BETWEEN_ARRIVALS: u32 = 5;
const MAX_ENEMIES: usize = 6;

/// Chases the hero when he is near, and otherwise wanders.
#[derive(Default, Serialize, Deserialize)]
struct Enemy;

impl Monster for Enemy {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        if let Some(hero) = turn.nearest_enemy()
            && turn.pos().within(hero.pos, CHASE_RANGE)
        {
            turn.think("chasing");
            return turn.attack_or_approach(hero);
        }
        turn.think("wandering");
        turn.wander()
    }
}

/// Every few turns, sends an enemy in through the middle of the left edge.
#[derive(Default, Serialize, Deserialize)]
struct Invasion;

impl Behaviour for Invasion {
    const TOPICS: &[Topic] = &[Topic::TurnEnd];

    fn on_turn_end(&mut self, cx: &mut Context) {
        if !cx.turn_number().is_multiple_of(TURNS_BETWEEN_ARRIVALS) {
            return;
        }
        let level = cx.level();
        let world = cx.omniscient();
        let gate = Pos::new(0, level.bounds.centre().y);
        let has_room =
            world.actor_at(gate).is_none() && world.actors(Find::kind("enemy")).len() < MAX_ENEMIES;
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
