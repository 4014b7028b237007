//! The stoker, who asks: what will catch, where you are standing?

use super::area_attack::hit_all;
use super::shapes::cone_at;
use super::technique::{Fighter, Technique, close_in};
use shiver_sdk::prelude::*;

const RANGE: i32 = 3;

const TECHNIQUE: Technique = Technique {
    aim,
    land,
    warning: "{me} fills his shovel.",
    landing: "{me} flings the coals.",
    thought: "about to fling coals",
    pause: 3,
    between: close_in,
    idle_thought: "shovelling",
};

/// Flings coals over a cone, and leaves it burning.
#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Stoker(Fighter);

impl Monster for Stoker {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        self.0.play(turn, &TECHNIQUE)
    }
}

fn aim(turn: &Turn, prey: &Actor) -> Option<Vec<Pos>> {
    cone_at(turn, prey, RANGE)
}

fn land(turn: &Turn, cells: &[Pos]) {
    hit_all(turn, cells);
    turn.set_field("core:fire", cells.to_vec(), 3);
}
