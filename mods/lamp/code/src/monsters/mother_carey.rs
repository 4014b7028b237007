//! Mother Carey, who asks: which colour is your square?

use super::area_attack::hit_all;
use super::shapes::cells_around;
use super::technique::{Fighter, Technique, hang_back};
use shiver_sdk::prelude::*;

const TECHNIQUE: Technique = Technique {
    aim,
    land: hit_all,
    warning: "{me} whistles up the wind.",
    landing: "The lightning falls.",
    thought: "calling lightning",
    pause: 1,
    between: hang_back,
    idle_thought: "feeding her petrels",
};

/// Calls lightning on every other cell around her prey, starting with the prey's own.
#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct MotherCarey(Fighter);

impl Monster for MotherCarey {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        self.0.play(turn, &TECHNIQUE)
    }
}

fn aim(turn: &Turn, prey: &Actor) -> Option<Vec<Pos>> {
    let colour = |pos: Pos| (pos.x + pos.y) % 2;
    Some(cells_around(turn, prey.pos, 2, &|pos| colour(pos) == colour(prey.pos)))
}
