//! Old Nan, who asks: can you wait for your opening?

use super::area_attack::{hit_all, victims_on};
use super::shapes::cells_around;
use super::technique::{Fighter, Technique, close_in};
use shiver_sdk::prelude::*;

const CLAW_RANGE: i32 = 2;

const TECHNIQUE: Technique = Technique {
    aim,
    land,
    warning: "{me} raises her great claw.",
    landing: "The claw comes down.",
    thought: "about to crush",
    pause: 2,
    between: close_in,
    idle_thought: "blowing bubbles",
};

/// Brings her claw down. If it meets nobody it sticks, and she has no armour until it is free.
#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct OldNan(Fighter);

impl Monster for OldNan {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        self.0.play(turn, &TECHNIQUE)
    }
}

fn aim(turn: &Turn, prey: &Actor) -> Option<Vec<Pos>> {
    if turn.pos().distance(prey.pos) > CLAW_RANGE {
        return None;
    }
    let is_under_claw = |pos: Pos| pos.within(prey.pos, 1) && pos != turn.pos();
    Some(cells_around(turn, prey.pos, 1, &is_under_claw))
}

fn land(turn: &Turn, cells: &[Pos]) {
    hit_all(turn, cells);
    if victims_on(turn, cells).is_empty() {
        turn.say(Message::new("Her claw sticks fast in the rock.").if_seen(turn.pos()));
        turn.add_status(turn.me().id, "core:stunned", 3);
    }
}
