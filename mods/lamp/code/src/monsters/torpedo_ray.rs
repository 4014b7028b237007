//! The torpedo ray, which asks: are your feet wet?

use super::area_attack::hit_all;
use super::shapes::cells_around;
use super::technique::{Fighter, Technique, close_in};
use crate::terrain::tile_has_tag;
use shiver_sdk::prelude::*;

const RANGE: i32 = 4;

const TECHNIQUE: Technique = Technique {
    aim,
    land: hit_all,
    warning: "{me} crackles.",
    landing: "The water flashes.",
    thought: "about to shock",
    pause: 2,
    between,
    idle_thought: "basking",
};

/// Wets the ground under its prey, and shocks all the water near that.
#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct TorpedoRay(Fighter);

impl Monster for TorpedoRay {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        self.0.play(turn, &TECHNIQUE)
    }
}

fn aim(turn: &Turn, prey: &Actor) -> Option<Vec<Pos>> {
    let is_wet = |pos| tile_has_tag(turn, pos, "wet");
    if !is_in_range(turn, prey) || !is_wet(prey.pos) {
        return None;
    }
    Some(cells_around(turn, prey.pos, 2, &is_wet))
}

fn between(turn: &Turn, prey: &Actor) -> Action {
    if is_in_range(turn, prey) && tile_has_tag(turn, prey.pos, "ground") && turn.dice().chance(40) {
        turn.say(Message::new("{me} slops water over the ground.").if_seen(turn.pos()));
        turn.set_tile(prey.pos, "core:shallows");
        turn.think("splashing");
        return Action::Wait;
    }
    close_in(turn, prey)
}

fn is_in_range(turn: &Turn, prey: &Actor) -> bool {
    turn.pos().distance(prey.pos) <= RANGE
}
