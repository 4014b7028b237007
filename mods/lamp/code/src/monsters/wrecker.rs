//! The wrecker, which asks: what if the corridor does not work?

use super::trail::Trail;
use crate::terrain::is_corridor;
use shiver_sdk::prelude::*;

const THROW_RANGE: i32 = 6;

/// Fights only in a room, and throws what it has at whoever keeps out of one.
#[derive(Default, Serialize, Deserialize)]
pub struct Wrecker {
    trail: Trail,
    has_just_thrown: bool,
}

impl Monster for Wrecker {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        let action = self.choose_action(turn);
        if let Action::Move(dir) = action
            && is_corridor(turn, turn.pos() + dir)
            && !is_corridor(turn, turn.pos())
        {
            turn.think("keeping to the room");
            return Action::Wait;
        }
        action
    }
}

impl Wrecker {
    /// What it would do if it did not mind corridors. It never throws on two turns running.
    fn choose_action(&mut self, turn: &Turn) -> Action {
        let can_throw = !self.has_just_thrown;
        self.has_just_thrown = false;
        let Some(prey) = self.trail.look_for_prey(turn) else {
            return self.trail.follow(turn, "lying in wait");
        };
        if let Some(throw) = throw_at(turn, &prey)
            && can_throw
        {
            self.has_just_thrown = true;
            turn.think("throwing");
            return throw;
        }
        turn.think("attacking");
        turn.attack_or_approach(prey)
    }
}

/// A throw at `prey`, if that keeps to a corridor, out of reach but in the line of fire.
fn throw_at(turn: &Turn, prey: &Actor) -> Option<Action> {
    let is_good_target = !turn.can_reach(prey)
        && turn.pos().within(prey.pos, THROW_RANGE)
        && is_corridor(turn, prey.pos)
        && turn.line_of_fire(turn.pos(), prey.pos).last() == Some(&prey.pos);
    if !is_good_target {
        return None;
    }
    let missile = turn.inventory().first()?.id;
    Some(Action::Throw(missile, prey.pos))
}
