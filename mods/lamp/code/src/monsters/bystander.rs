//! The brain of the folk who are not out to kill you.

use crate::terrain::is_corridor;
use shiver_sdk::prelude::*;

/// Stays where it is, unless that is in fire or gas, is about to be struck, or is on the stairs. The
/// player cannot walk through it, so it never takes refuge where it would be in the way.
#[derive(Default, Serialize, Deserialize)]
pub struct Bystander;

impl Monster for Bystander {
    fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
        let is_good_place = |pos| {
            turn.tile(pos)
                .is_some_and(|tile| !tile.hazard && !tile.threatened && !is_way_out(&tile))
        };
        if is_good_place(turn.pos()) {
            return Action::Wait;
        }
        let is_refuge = |pos| is_good_place(pos) && !is_corridor(turn, pos);
        let escape = turn.free_directions().find(|&dir| is_refuge(turn.pos() + dir));
        escape.map_or(Action::Wait, Action::Move)
    }
}

fn is_way_out(tile: &Tile) -> bool {
    tile.stairs.is_some() || tile.has_tag("hatch")
}
