//! The mourner, who asks: do you dare to stand close?

use super::area_attack::hit_all;
use super::shapes::ring;
use super::technique::{Fighter, Technique, close_in, if_covering};
use shiver_sdk::prelude::*;

const TECHNIQUE: Technique = Technique {
    aim,
    land: hit_all,
    warning: "{me} draws a long breath.",
    landing: "{me} wails.",
    thought: "about to wail",
    pause: 1,
    between,
    idle_thought: "weeping",
};

/// Wails at all who are two or three cells off, and shrinks from anyone nearer.
#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Mourner(Fighter);

impl Monster for Mourner {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        self.0.play(turn, &TECHNIQUE)
    }
}

fn aim(turn: &Turn, prey: &Actor) -> Option<Vec<Pos>> {
    if !(2..=3).contains(&turn.pos().distance(prey.pos)) {
        return None;
    }
    if_covering(ring(turn, turn.pos(), 2, 3), prey)
}

fn between(turn: &Turn, prey: &Actor) -> Action {
    if turn.can_reach(prey)
        && turn.dice().chance(50)
        && let Some(step) = turn.step_away(prey.pos)
    {
        turn.think("shrinking back");
        return step;
    }
    close_in(turn, prey)
}
