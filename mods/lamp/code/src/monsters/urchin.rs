//! The king urchin, which asks: can you move like a knight?

use super::area_attack::hit_all;
use super::shapes::ray;
use super::technique::{Fighter, Technique, close_in, if_covering};
use shiver_sdk::prelude::*;

const SPINE_RANGE: usize = 4;

const TECHNIQUE: Technique = Technique {
    aim,
    land: hit_all,
    warning: "{me} bristles.",
    landing: "{me} shoots its spines.",
    thought: "about to shoot",
    pause: 2,
    between: close_in,
    idle_thought: "bristling",
};

/// Shoots its spines along all eight lines at once.
#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Urchin(Fighter);

impl Monster for Urchin {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        self.0.play(turn, &TECHNIQUE)
    }
}

fn aim(turn: &Turn, prey: &Actor) -> Option<Vec<Pos>> {
    let mut cells = Vec::new();
    for dir in Dir::ALL {
        cells.extend(ray(turn, turn.pos(), dir, SPINE_RANGE));
    }
    if_covering(cells, prey)
}
