//! Tactics for staying alive: out of the water, off the marks, and away when it goes badly.

use super::situation::Situation;
use shiver_sdk::prelude::*;

/// Deals with whatever is about to kill the player: low health or fire.
pub fn survive(situation: &Situation) -> Option<Action> {
    let is_pressed =
        situation.threats(4).next().is_some() && situation.turn.me().health_percent() < 55;
    if is_pressed
        && let Some(action) =
            situation.use_item("mermaids_purse", None).or_else(|| situation.use_item("lime", None))
    {
        return Some(action);
    }
    if is_near_death(situation)
        && let Some(action) = heal_or_escape(situation)
    {
        return Some(action);
    }
    if situation.has_status("core:burning") && !situation.has_status("salamander") {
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
    if situation.distance_to(enemy) == 1
        && let Some(action) =
            situation.use_item("squid_ink", None).or_else(|| situation.use_item("fog_horn", None))
    {
        return Some(action);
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

/// Gets off a marked cell, a hazard or deep water.
pub fn dodge(situation: &Situation) -> Option<Action> {
    let turn = situation.turn;
    let here = turn.pos();
    let is_swimming = situation.has_status("webfoot") && situation.tile_has_tag(here, "deep");
    if situation.is_safe(here) || is_swimming || situation.has_status("core:rooted") {
        return None;
    }
    let sidestep = best_sidestep(situation);
    if let Some(dir) = sidestep {
        return Some(Action::Move(dir));
    }
    if let Some(dash) = turn.free_directions().find_map(|dir| situation.dash(dir)) {
        return Some(dash);
    }
    // A marked blow falls before a longer walk could help, but a keg has a longer fuse, and a hazard
    // goes on hurting.
    let is_keg_lit =
        turn.items().iter().any(|item| item.kind.is("lit_keg") && item.pos.distance(here) <= 1);
    let is_marked = turn.tile(here).is_some_and(|tile| tile.threatened);
    if is_keg_lit || !is_marked { situation.step_to_safety(6) } else { None }
}

/// A step to a safe cell. The best is beside exactly one enemy, where the fight can go on with the
/// fewest able to strike back, and is dry and bare.
fn best_sidestep(situation: &Situation) -> Option<Dir> {
    let here = situation.turn.pos();
    let safe_steps = situation.turn.free_directions().filter(|&dir| situation.is_safe(here + dir));
    safe_steps.min_by_key(|&dir| {
        let pos = here + dir;
        let attackers = situation.threats(3).filter(|enemy| enemy.pos.distance(pos) == 1).count();
        let gap = situation.threats(8).next().map_or(0, |enemy| enemy.pos.distance(pos));
        let is_treacherous =
            situation.tile_has_tag(pos, "wet") || situation.tile_has_tag(pos, "flammable");
        // The lowest key wins, and `false` is lower than `true`.
        (attackers.abs_diff(1), gap, is_treacherous)
    })
}
