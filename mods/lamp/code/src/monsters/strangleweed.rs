//! The strangleweed, which asks: what are you standing on?

use super::area_attack::{hit_all, victims_on};
use super::shapes::cells_around;
use super::technique::{Fighter, Technique, close_in};
use crate::terrain::tile_has_tag;
use shiver_sdk::geometry::line;
use shiver_sdk::prelude::*;

const RANGE: i32 = 5;

const TECHNIQUE: Technique = Technique {
    aim,
    land,
    warning: "The ground stirs around {me}.",
    landing: "{me} lashes out.",
    thought: "about to lash",
    pause: 2,
    between: sow,
    idle_thought: "swaying",
};

/// Never moves. It lashes through whatever grows, and makes more grow towards its prey.
#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Strangleweed(Fighter);

impl Monster for Strangleweed {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        let action = self.0.play(turn, &TECHNIQUE);
        if let Action::Move(_) = action {
            turn.think("swaying");
            return Action::Wait;
        }
        action
    }
}

fn is_green(turn: &Turn, pos: Pos) -> bool {
    turn.tile(pos).is_some_and(|tile| tile.has_tag("flammable") && !tile.has_tag("volatile"))
}

fn aim(turn: &Turn, prey: &Actor) -> Option<Vec<Pos>> {
    if turn.pos().distance(prey.pos) > RANGE || !is_green(turn, prey.pos) {
        return None;
    }
    let is_lashed = |pos: Pos| pos.within(prey.pos, 1) && pos != turn.pos() && is_green(turn, pos);
    Some(cells_around(turn, prey.pos, 1, &is_lashed))
}

fn land(turn: &Turn, cells: &[Pos]) {
    hit_all(turn, cells);
    for victim in victims_on(turn, cells) {
        turn.add_status(victim.id, "core:rooted", 1);
    }
}

/// Grasses the nearest bare cell on the way to `prey`, and strikes if that is beside it.
fn sow(turn: &Turn, prey: &Actor) -> Action {
    turn.think("seeding");
    for pos in line(turn.pos(), prey.pos, |_| false).into_iter().take(RANGE as usize) {
        if tile_has_tag(turn, pos, "ground") && !is_green(turn, pos) {
            turn.set_tile(pos, "core:grass");
            break;
        }
    }
    if turn.can_reach(prey) { close_in(turn, prey) } else { Action::Wait }
}
