//! Tactics for staying alive: out of the water, off the marks, and away when it goes badly.

use super::situation::Situation;
use shiver_sdk::prelude::*;

/// Deals with whatever is about to kill the player: low health, deep water or fire.
pub fn survive(situation: &Situation) -> Option<Action> {
    if is_near_death(situation)
        && let Some(action) = heal_or_escape(situation)
    {
        return Some(action);
    }
    if situation.has_status("floundering") {
        return situation.step_to_safety(6);
    }
    if situation.has_status("core:burning") {
        return put_out_fire(situation);
    }
    None
}

fn is_near_death(situation: &Situation) -> bool {
    let me = situation.turn.me();
    let is_in_danger = situation.threats(6).next().is_some()
        || me.has_status("core:poisoned")
        || me.has_status("core:burning")
        || me.has_status("drowning");
    is_in_danger && me.hp <= (me.max_hp / 3).max(10)
}

fn heal_or_escape(situation: &Situation) -> Option<Action> {
    if let Some(rally) = situation.use_ability("rally", None) {
        return Some(rally);
    }
    if let Some(drink) = situation.use_item("tonic", None) {
        return Some(drink);
    }
    let enemy = situation.threats(2).next()?;
    if let Some(flare) = situation.use_item("flare", Some(enemy.pos)) {
        return Some(flare);
    }
    blink_away(situation, enemy).or_else(|| dash_away(situation, enemy))
}

/// Uses a pearl to reach the safe cell in sight that is farthest from `enemy`.
fn blink_away(situation: &Situation, enemy: &Actor) -> Option<Action> {
    // The search below asks about every cell in sight, so it is skipped when there is no pearl.
    situation.find_carried("pearl")?;
    let turn = situation.turn;
    let mut cells = turn.sight_from(turn.pos(), 8);
    cells.retain(|&pos| situation.is_safe(pos) && situation.is_free(pos));
    let farthest = cells.into_iter().max_by_key(|pos| pos.distance_squared(enemy.pos))?;
    situation.use_item("pearl", Some(farthest))
}

fn dash_away(situation: &Situation, enemy: &Actor) -> Option<Action> {
    let Action::Move(dir) = situation.turn.step_away(enemy.pos)? else { return None };
    situation.dash(dir)
}

/// Steps into water if there is some beside the player, and otherwise empties a waterskin.
fn put_out_fire(situation: &Situation) -> Option<Action> {
    let turn = situation.turn;
    for dir in turn.free_directions() {
        if situation.tile_has_tag(turn.pos() + dir, "wet") {
            return Some(Action::Move(dir));
        }
    }
    situation.use_item("waterskin", None)
}

/// Gets off a marked cell or a hazard.
pub fn dodge(situation: &Situation) -> Option<Action> {
    let turn = situation.turn;
    let here = turn.pos();
    if situation.is_safe(here) || situation.is_on_lens() || situation.has_status("core:rooted") {
        return None;
    }
    let sidestep = best_sidestep(situation);
    let is_on_hazard = turn.tile(here).is_some_and(|tile| tile.hazard);
    if let Some(dir) = sidestep {
        return Some(Action::Move(dir));
    }
    if let Some(dash) = turn.free_directions().find_map(|dir| situation.dash(dir)) {
        return Some(dash);
    }
    // A marked blow falls before a longer walk could help, but a hazard goes on hurting.
    if is_on_hazard { situation.step_to_safety(4) } else { None }
}

/// A step to a safe cell. A lens is best, and then a cell beside exactly one enemy, where the fight
/// can go on with the fewest able to strike back.
fn best_sidestep(situation: &Situation) -> Option<Dir> {
    let here = situation.turn.pos();
    let safe_steps = situation.turn.free_directions().filter(|&dir| situation.is_safe(here + dir));
    safe_steps.min_by_key(|&dir| {
        let pos = here + dir;
        let is_lens = situation.tile_has_tag(pos, "lens");
        let attackers = situation.threats(3).filter(|enemy| enemy.pos.distance(pos) == 1).count();
        // The lowest key wins, and `false` is lower than `true`.
        (!is_lens, attackers.abs_diff(1))
    })
}
