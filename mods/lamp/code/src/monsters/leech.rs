//! The giant leech, which asks: how long will you stand there?

use super::technique::close_in;
use super::trail::Trail;
use shiver_sdk::prelude::*;

/// What it drinks on each turn of an unbroken grip.
const DRAUGHTS: [i32; 5] = [1, 2, 4, 6, 8];

/// Drinks more on each turn that neither it nor its prey has moved.
#[derive(Default, Serialize, Deserialize)]
pub struct Leech {
    trail: Trail,
    /// Where it and its prey were, and on which turn, when it last drank.
    grip: Option<(Pos, Pos, u32)>,
    /// How many times it has drunk with that grip.
    draughts: usize,
}

impl Monster for Leech {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        let Some(prey) = self.trail.look_for_prey(turn) else {
            return self.trail.follow(turn, "pulsing");
        };
        if !turn.can_reach(&prey) {
            return close_in(turn, &prey);
        }
        let now = turn.turn_number();
        let has_held = self.grip.is_some_and(|(own_pos, prey_pos, then)| {
            own_pos == turn.pos() && prey_pos == prey.pos && now <= then + 2
        });
        self.draughts = if has_held { (self.draughts + 1).min(DRAUGHTS.len() - 1) } else { 0 };
        self.grip = Some((turn.pos(), prey.pos, now));
        turn.set_stat(turn.me().id, "attack", DRAUGHTS[self.draughts]);
        turn.think(if self.draughts == 0 { "latching on" } else { "drinking deeper" });
        Action::Attack(prey.id)
    }
}
