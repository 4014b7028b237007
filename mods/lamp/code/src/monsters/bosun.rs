//! Bosun Grice, who asks: can you keep time?

use super::area_attack::hit_all;
use super::shapes::ring;
use super::technique::{Fighter, Technique, close_in, if_covering};
use shiver_sdk::prelude::*;

const TECHNIQUE: Technique = Technique {
    aim,
    land: hit_all,
    warning: "{me} swings the cat round his head.",
    landing: "The cat cracks.",
    thought: "about to lash",
    pause: 1,
    between: close_in,
    idle_thought: "counting strokes",
};

/// Lashes a whole circle: the near one or the far one, whichever his prey is on.
#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Bosun(Fighter);

impl Monster for Bosun {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        self.0.play(turn, &TECHNIQUE)
    }
}

fn aim(turn: &Turn, prey: &Actor) -> Option<Vec<Pos>> {
    match turn.pos().distance(prey.pos) {
        1 => Some(ring(turn, turn.pos(), 1, 1)),
        2 | 3 => if_covering(ring(turn, turn.pos(), 2, 3), prey),
        _ => None,
    }
}
