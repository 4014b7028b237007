//! The wrecker, which asks: what if the corridor does not work?

use super::Trail;
use crate::levels::is_corridor;
use shiver_sdk::prelude::*;

/// Fights only in a room, and throws what it has at whoever keeps out of one.
#[derive(Default, Serialize, Deserialize)]
pub struct Wrecker {
    trail: Trail,
    has_just_thrown: bool,
}

impl Monster for Wrecker {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        let is_ready = !std::mem::take(&mut self.has_just_thrown);
        let action = match self.trail.prey(turn) {
            None => self.trail.follow(turn, "lying in wait"),
            Some(prey) => match throw_at(turn, &prey).filter(|_| is_ready) {
                Some(throw) => {
                    self.has_just_thrown = true;
                    turn.think("throwing");
                    throw
                }
                None => {
                    turn.think("attacking");
                    turn.attack_or_approach(prey)
                }
            },
        };
        match action {
            Action::Move(dir)
                if is_corridor(turn, turn.pos() + dir) && !is_corridor(turn, turn.pos()) =>
            {
                turn.think("keeping to the room");
                Action::Wait
            }
            action => action,
        }
    }
}

fn throw_at(turn: &Turn, prey: &Actor) -> Option<Action> {
    let is_far = !turn.can_reach(prey) && turn.pos().within(prey.pos, 6);
    if !is_far
        || !is_corridor(turn, prey.pos)
        || turn.line_of_fire(turn.pos(), prey.pos).last() != Some(&prey.pos)
    {
        return None;
    }
    Some(Action::Throw(turn.inventory().first()?.id, prey.pos))
}
