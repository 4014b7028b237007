//! The gannet, which asks: can you make it miss, and then make it pay?

use super::area_attack::{hit_all, victims_on};
use super::shapes::cells_around;
use super::technique::{Fighter, Technique, hang_back};
use shiver_sdk::prelude::*;

const TECHNIQUE: Technique = Technique {
    aim,
    land,
    warning: "{me} folds its wings.",
    landing: "{me} dives.",
    thought: "about to dive",
    pause: 2,
    between,
    idle_thought: "preening",
};

/// Dives on a cross of cells, and sticks in the ground if nobody is there.
#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Gannet(Fighter);

impl Monster for Gannet {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        self.0.play(turn, &TECHNIQUE)
    }
}

fn aim(turn: &Turn, prey: &Actor) -> Option<Vec<Pos>> {
    if !(2..=6).contains(&turn.pos().distance(prey.pos)) {
        return None;
    }
    // The middle of the cross comes first, because that is where it lands.
    let mut cells = vec![prey.pos];
    cells.extend(cells_around(turn, prey.pos, 1, &|pos| pos.distance_squared(prey.pos) == 1));
    Some(cells)
}

fn land(turn: &Turn, cells: &[Pos]) {
    hit_all(turn, cells);
    turn.teleport(turn.me().id, cells[0]);
    if victims_on(turn, cells).is_empty() {
        turn.say(Message::new("{me} buries its beak in the ground.").if_seen(cells[0]));
        turn.add_status(turn.me().id, "core:stunned", 2);
    }
}

fn between(turn: &Turn, prey: &Actor) -> Action {
    if turn.pos().distance(prey.pos) <= 2
        && let Some(step) = turn.step_away(prey.pos)
    {
        turn.think("wheeling");
        return step;
    }
    hang_back(turn, prey)
}
