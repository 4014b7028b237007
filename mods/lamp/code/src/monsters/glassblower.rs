//! The glassblower, who asks: can you keep still?

use super::area_attack::{announced_damage, victims_on};
use super::shapes::ring;
use super::technique::{Fighter, Technique, hang_back};
use shiver_sdk::prelude::*;

const TECHNIQUE: Technique = Technique {
    aim,
    land,
    warning: "{me} puts the pipe to her lips.",
    landing: "The glass comes down.",
    thought: "about to blow glass",
    pause: 4,
    between: hang_back,
    idle_thought: "gathering glass",
};

/// Marks the cells around her prey and not the prey's own, and leaves them burning.
#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Glassblower(Fighter);

impl Monster for Glassblower {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        self.0.play(turn, &TECHNIQUE)
    }
}

fn aim(turn: &Turn, prey: &Actor) -> Option<Vec<Pos>> {
    if !(2..=6).contains(&turn.pos().distance(prey.pos)) {
        return None;
    }
    Some(ring(turn, prey.pos, 1, 1))
}

/// Her own creatures are made of the stuff, so it hurts only her enemies.
fn land(turn: &Turn, cells: &[Pos]) {
    let damage = announced_damage(turn, turn.me().id);
    for victim in victims_on(turn, cells) {
        if victim.is_enemy() {
            turn.damage(victim.id, damage);
        }
    }
    turn.set_field("core:fire", cells.to_vec(), 2);
}
