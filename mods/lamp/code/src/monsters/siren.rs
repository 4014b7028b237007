//! The siren, who asks: where would you least like to be standing?

use super::area_attack::{hit_all, victims_on};
use super::shapes::clear_shot;
use super::technique::{Fighter, Technique, hang_back};
use shiver_sdk::prelude::*;

const TECHNIQUE: Technique = Technique {
    aim,
    land,
    warning: "{me} begins to sing.",
    landing: "The song rises.",
    thought: "about to sing",
    pause: 3,
    between: hang_back,
    idle_thought: "combing her hair",
};

/// Sings along a line, and holds whoever was on it at her side.
#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Siren(Fighter);

impl Monster for Siren {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        self.0.play(turn, &TECHNIQUE)
    }
}

fn aim(turn: &Turn, prey: &Actor) -> Option<Vec<Pos>> {
    // Two sirens would otherwise hold their prey for ever.
    if turn.can_reach(prey) || prey.has_status("core:rooted") {
        None
    } else {
        clear_shot(turn, prey)
    }
}

fn land(turn: &Turn, cells: &[Pos]) {
    hit_all(turn, cells);
    for victim in victims_on(turn, cells) {
        if victim.is_enemy() {
            let line = Message::new("{it} {it:walk|walks} to her, and cannot say why.");
            turn.say(line.with("it", &victim).if_seen(victim.pos));
            turn.teleport(victim.id, cells[0]);
            turn.add_status(victim.id, "core:rooted", 2);
        }
    }
}
