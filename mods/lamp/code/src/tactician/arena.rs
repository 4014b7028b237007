//! Tactics for the Keeper's room: stand where his beam will cross a lens, and step onto it late.

use super::situation::Situation;
use crate::monsters::beam_at;
use shiver_sdk::geometry::can_step;
use shiver_sdk::prelude::*;

/// A range that covers the whole of the room.
const ROOM_RANGE: i32 = 40;
const LENSES_CONSIDERED: usize = 4;

/// Turns a beam that is marked across a lens within a step.
pub fn work_the_lenses(situation: &Situation) -> Option<Action> {
    let keeper = situation.keeper()?;
    let turn = situation.turn;
    let is_lit_lens =
        |pos| turn.tile(pos).is_some_and(|tile| tile.has_tag("lens") && tile.threatened);
    // From beside him, marks may be those of a swing, which no lens turns.
    if situation.distance_to(keeper) == 1 {
        return None;
    }
    if is_lit_lens(turn.pos()) {
        return Some(Action::Wait);
    }
    let dir = turn.free_directions().find(|&dir| is_lit_lens(turn.pos() + dir))?;
    if situation.has_status("core:rooted") { None } else { Some(Action::Move(dir)) }
}

/// Goes to the nearest cell that would draw his beam across a lens beside it, and waits there.
pub fn bait_the_beam(situation: &Situation) -> Option<Action> {
    let keeper = situation.keeper()?;
    let here = situation.turn.pos();
    let mut best: Option<Pos> = None;
    for lens in situation
        .turn
        .tiles(Find::tag("lens").near(here, ROOM_RANGE))
        .into_iter()
        .take(LENSES_CONSIDERED)
    {
        for dir in Dir::ALL {
            let pos = lens + dir;
            let is_nearer = best.is_none_or(|best| here.distance(pos) < here.distance(best));
            if is_nearer && is_bait(situation, keeper, lens, dir) {
                best = Some(pos);
            }
        }
    }
    let bait = best?;
    if bait == here {
        return Some(Action::Wait);
    }
    situation.step_to(bait).map(|step| situation.wait_if_dangerous(step))
}

fn is_bait(situation: &Situation, keeper: &Actor, lens: Pos, dir: Dir) -> bool {
    let turn = situation.turn;
    let pos = lens + dir;
    let is_open = |pos| turn.tile(pos).is_some_and(|tile| !tile.solid);
    (pos == turn.pos() || situation.is_free(pos))
        && (lens == turn.pos() || situation.is_free(lens))
        && pos.distance(keeper.pos) > 1
        && can_step(lens, dir, is_open)
        && beam_at(turn, keeper.pos, pos, keeper.kind.is("drowned_keeper"))
            .is_some_and(|beam| beam.contains(&lens))
}
