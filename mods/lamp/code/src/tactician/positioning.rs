//! Tactics for where to stand in a fight: chasing, holding ground, and taking cover.
//!
//! A bot has no memory, so it could chase for ever an enemy that it keeps losing sight of. The
//! turn's number therefore gives it spells of patience, of pursuit, and of minding its own
//! business.

use super::situation::{Situation, is_one_of, is_urgent};
use crate::terrain::is_corridor;
use shiver_sdk::prelude::*;

/// Those that come to the player if they are waited for.
const CHASING_KINDS: [&str; 9] = [
    "core:skeleton",
    "hound",
    "ooze",
    "risen",
    "bilge_rat",
    "ghoul",
    "glass_man",
    "leech",
    "kelpie",
];
/// Those that are never worth walking up to.
const AVOIDED_KINDS: [&str; 4] = ["eel", "magpie", "puffer", "cinder"];

/// Backs away from a clockwork smith until it runs down, and shakes off a leech every third turn.
pub fn give_ground(situation: &Situation) -> Option<Action> {
    let turn = situation.turn;
    let enemy = situation.threats(2).next()?;
    if situation.has_status("core:rooted") {
        return None;
    }
    let distance_after = |dir: Dir| (turn.pos() + dir).distance(enemy.pos);
    let mut steps = turn.free_directions().filter(|&dir| situation.is_safe(turn.pos() + dir));
    let is_beside = situation.distance_to(enemy) == 1;
    if enemy.kind.is("leech") && is_beside && enemy.hp > 4 && turn.turn_number().is_multiple_of(3) {
        return steps.next().map(Action::Move);
    }
    if !enemy.kind.is("automaton") || !is_beside {
        return None;
    }
    match turn.step_away(enemy.pos)? {
        Action::Move(dir) if distance_after(dir) > 1 && steps.any(|safe| safe == dir) => {
            Some(Action::Move(dir))
        }
        _ => None,
    }
}

/// Walks or dashes towards an enemy, unless it is better to let them come.
pub fn close_in(situation: &Situation) -> Option<Action> {
    let target = choose_quarry(situation)?;
    if target.kind.is("automaton")
        && !target.asleep
        && !target.has_status("core:stunned")
        && is_patient(situation.turn)
    {
        return Some(Action::Wait);
    }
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

/// In the last quarter of every 60 turns it chases nobody but the Keeper.
pub fn is_minding_its_business(turn: &Turn) -> bool {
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
        // It rests before it wakes anything.
        let can_wait = enemy.asleep && situation.turn.me().health_percent() < 80;
        enemy.has_tag("keeper") || (!is_hurried && !can_wait && !is_one_of(enemy, &AVOIDED_KINDS))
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
