//! The walking bellows, which asks: what is at your back?

use super::area_attack::{hit_all, victims_on};
use super::shapes::cone_at;
use super::technique::{Fighter, Technique, close_in};
use crate::knockback::knock_back;
use shiver_sdk::prelude::*;

const RANGE: i32 = 4;
const BLAST_DISTANCE: i32 = 3;

const TECHNIQUE: Technique = Technique {
    aim,
    land,
    warning: "{me} wheezes, and swells.",
    landing: "{me} blows.",
    thought: "about to blow",
    pause: 2,
    between: close_in,
    idle_thought: "wheezing",
};

/// Blows everyone in a cone away from it. Its `impact` is what hurts.
#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Bellows(Fighter);

impl Monster for Bellows {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        self.0.play(turn, &TECHNIQUE)
    }
}

fn aim(turn: &Turn, prey: &Actor) -> Option<Vec<Pos>> {
    cone_at(turn, prey, RANGE)
}

fn land(turn: &Turn, cells: &[Pos]) {
    hit_all(turn, cells);
    for victim in victims_on(turn, cells) {
        if let Some(dir) = turn.pos().direction_to(victim.pos) {
            knock_back(turn, turn.me().id, &victim, dir, BLAST_DISTANCE);
        }
    }
}
