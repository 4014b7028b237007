//! Tactics for where to stand in a fight: chasing, holding ground, and taking cover.
//!
//! A bot has no memory, so it could chase for ever an enemy that it keeps losing sight of. The
//! turn's number therefore gives it spells of patience, of pursuit, and of minding its own
//! business.

use super::situation::{Situation, is_one_of, is_urgent};
use crate::corridor::is_corridor;
use shiver_sdk::prelude::*;

/// Those that come to the player if they are waited for.
const CHASING_KINDS: [&str; 5] = ["core:skeleton", "hound", "ooze", "risen", "brute"];
/// Those that are never worth walking up to.
const AVOIDED_KINDS: [&str; 3] = ["eel", "magpie", "puffer"];
/// A range that covers the whole of the Keeper's room.
const BOSS_ROOM_RANGE: i32 = 40;

/// Against the Keeper it fights from a lens, while there is one.
pub fn take_a_lens(situation: &Situation) -> Option<Action> {
    if !situation.is_boss_within(BOSS_ROOM_RANGE) || situation.is_on_lens() {
        return None;
    }
    let here = situation.turn.pos();
    let lenses = situation.turn.tiles(Find::tag("lens").near(here, BOSS_ROOM_RANGE));
    let lens = lenses.into_iter().find(|&pos| situation.is_free(pos))?;
    let step = situation.step_to(lens)?;
    if here.distance(lens) == 1 {
        // A lens is safe even when the beam is marked across it.
        return Some(step);
    }
    Some(situation.wait_if_dangerous(step))
}

/// Walks or dashes towards an enemy, unless it is better to let them come.
pub fn close_in(situation: &Situation) -> Option<Action> {
    if situation.is_on_lens() && situation.is_boss_within(BOSS_ROOM_RANGE) {
        return Some(Action::Wait);
    }
    let target = choose_quarry(situation)?;
    if let Some(action) = let_them_come(situation, target) {
        return Some(action);
    }
    let step = situation.step_to(target.pos)?;
    if let Action::Move(dir) = step
        && is_urgent(target)
        && situation.distance_to(target) >= 4
        && let Some(dash) = situation.dash(dir)
    {
        return Some(dash);
    }
    Some(situation.wait_if_dangerous(step))
}

/// In the last quarter of every 60 turns it chases nobody but a boss.
fn is_minding_its_business(turn: &Turn) -> bool {
    turn.turn_number() % 60 >= 45
}

/// In the first 11 of every 15 turns it is willing to wait for an enemy.
fn is_patient(turn: &Turn) -> bool {
    turn.turn_number() % 15 < 11
}

/// The nearest enemy that is worth chasing. An urgent one counts as three cells nearer than it is.
fn choose_quarry<'a>(situation: &'a Situation) -> Option<&'a Actor> {
    let is_hurried = situation.is_flooding() || is_minding_its_business(situation.turn);
    let worth_chasing = situation.enemies.iter().filter(|enemy| {
        enemy.has_tag("boss") || (!is_hurried && !is_one_of(enemy, &AVOIDED_KINDS))
    });
    worth_chasing.min_by_key(|enemy| {
        let urgency = if is_urgent(enemy) { 3 } else { 0 };
        situation.distance_to(enemy) - urgency
    })
}

/// Meets a group in a corridor, and lets a target take the last step so as to strike it first.
fn let_them_come(situation: &Situation, target: &Actor) -> Option<Action> {
    let chasers = situation.threats(6).filter(|enemy| is_one_of(enemy, &CHASING_KINDS)).count();
    if chasers == 0 || is_urgent(target) || target.has_tag("boss") || !is_patient(situation.turn) {
        return None;
    }
    if chasers > 1
        && let Some(action) = fall_back(situation)
    {
        return Some(action);
    }
    if situation.distance_to(target) == 2 { Some(Action::Wait) } else { None }
}

/// Makes for a corridor that it can reach first, and waits there.
fn fall_back(situation: &Situation) -> Option<Action> {
    let turn = situation.turn;
    let here = turn.pos();
    if is_corridor(turn, here) {
        return Some(Action::Wait);
    }
    for pos in turn.free_cells(here, 4) {
        let gets_there_first =
            situation.threats(8).all(|enemy| enemy.pos.distance(pos) > here.distance(pos));
        if gets_there_first
            && is_corridor(turn, pos)
            && situation.is_safe(pos)
            && turn.line_of_sight(here, pos)
        {
            return situation.step_to(pos);
        }
    }
    None
}
