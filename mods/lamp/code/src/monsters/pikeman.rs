//! The bone pikeman, which asks: is there room to step aside?

use super::area_attack::hit_all;
use super::shapes::ray;
use super::technique::{Fighter, Technique, close_in, if_covering};
use shiver_sdk::prelude::*;

const PIKE_LENGTH: usize = 3;

const TECHNIQUE: Technique = Technique {
    aim,
    land: hit_all,
    warning: "{me} levels its pike.",
    landing: "{me} thrusts.",
    thought: "about to thrust",
    pause: 1,
    between: close_in,
    idle_thought: "standing guard",
};

/// Thrusts three cells along a row, a column or a diagonal.
#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Pikeman(Fighter);

impl Monster for Pikeman {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        self.0.play(turn, &TECHNIQUE)
    }
}

fn aim(turn: &Turn, prey: &Actor) -> Option<Vec<Pos>> {
    let dir = turn.pos().direction_to(prey.pos)?;
    if_covering(ray(turn, turn.pos(), dir, PIKE_LENGTH), prey)
}
