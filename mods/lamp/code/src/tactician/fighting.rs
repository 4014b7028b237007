//! Tactics for a fight: choosing a target, and the best thing to do to it.

use super::positioning::{close_in, take_a_lens};
use super::situation::{Situation, is_one_of, is_urgent};
use crate::abilities::SHOVE_DISTANCE;
use crate::knockback::{Ground, predict_flight};
use shiver_sdk::prelude::*;

const CUTTING_WEAPONS: [&str; 4] = ["dagger", "cutlass", "spear", "axe"];
// What it throws, the best first. A cut splits an ooze, so that gets only the blunt ones.
const MISSILES: &[&str] = &["harpoon", "bottle", "cobble"];
const BLUNT_MISSILES: &[&str] = &["bottle", "cobble"];

pub fn fight(situation: &Situation) -> Option<Action> {
    if situation.enemies.is_empty() {
        return None;
    }
    let tactics = [shove, use_boost, throw_flask, take_a_lens, strike, throw_missile, close_in];
    tactics.into_iter().find_map(|tactic| tactic(situation))
}

/// Whirls when it is surrounded, and otherwise shoves a neighbour that is worth it.
fn shove(situation: &Situation) -> Option<Action> {
    let is_shovable = |enemy: &&Actor| situation.distance_to(enemy) == 1 && !enemy.has_tag("boss");
    let is_surrounded = situation.enemies.iter().filter(is_shovable).count() >= 3;
    if is_surrounded && let Some(whirl) = situation.use_ability("whirl", None) {
        return Some(whirl);
    }
    let mut neighbours = situation.enemies.iter().filter(is_shovable);
    let target = neighbours.find(|enemy| is_worth_shoving(situation, enemy))?;
    situation.use_ability("shove", Some(target.pos))
}

/// Whether `enemy` would go over an edge or onto coals, or be stunned to some purpose. A puffer is
/// worth any distance that it can be sent.
fn is_worth_shoving(situation: &Situation, enemy: &Actor) -> bool {
    let turn = situation.turn;
    let Some(dir) = turn.pos().direction_to(enemy.pos) else { return false };
    let flight = predict_flight(turn, enemy, dir, SHOVE_DISTANCE);
    if flight.stopped_by == Ground::Drop {
        return true;
    }
    let is_fighting_fit = !enemy.asleep && !enemy.has_status("core:stunned") && enemy.hp > 5;
    let is_against_wall = flight.stopped_by == Ground::Wall && flight.distance == 0;
    if is_against_wall {
        let has_dagger = situation.find_carried("dagger").is_some_and(|dagger| dagger.equipped);
        let stun_pays =
            has_dagger || is_one_of(enemy, &["crab", "brute"]) || situation.has_status("bully");
        return is_fighting_fit && stun_pays;
    }
    if enemy.kind.is("puffer") {
        return true;
    }
    is_fighting_fit && turn.tile(enemy.pos + dir + dir).is_some_and(|tile| tile.hazard)
}

/// Spends a charm or a coffee on a fight that is worth it.
fn use_boost(situation: &Situation) -> Option<Action> {
    let is_outnumbered = situation.threats(2).count() >= 3;
    let is_hurt = situation.turn.me().health_percent() < 70;
    let is_dire = situation.is_boss_within(2) || (is_outnumbered && is_hurt);
    if !is_dire {
        return None;
    }
    if !situation.has_status("core:shielded")
        && let Some(action) = situation.use_item("caul", None)
    {
        return Some(action);
    }
    if !situation.has_status("core:hasted") {
        return situation.use_item("coffee", None);
    }
    None
}

/// Burns or gasses a crowd, or whoever stands in oil, from far enough off to be safe.
fn throw_flask(situation: &Situation) -> Option<Action> {
    let mut distant = situation.enemies.iter().filter(|enemy| situation.distance_to(enemy) >= 3);
    distant.find_map(|enemy| throw_flask_at(situation, enemy))
}

fn throw_flask_at(situation: &Situation, enemy: &Actor) -> Option<Action> {
    let should_burn = !situation.tile_has_tag(enemy.pos, "wet")
        && !situation.tile_has_tag(situation.turn.pos(), "flammable")
        && !enemy.has_status("core:burning");
    if !is_worth_a_flask(situation, enemy) {
        return None;
    }
    if should_burn && let Some(throw) = situation.throw_at(enemy, &["fire_flask"]) {
        return Some(throw);
    }
    let breathes = !enemy.has_tag("undead") && !enemy.has_tag("breathless");
    if breathes && situation.distance_to(enemy) >= 5 && !enemy.has_status("core:poisoned") {
        return situation.throw_at(enemy, &["bladder"]);
    }
    None
}

/// Whether the splash around `target` would catch enough hit points. Fewer will do on oil.
fn is_worth_a_flask(situation: &Situation, target: &Actor) -> bool {
    let splashed = situation.enemies.iter().filter(|enemy| enemy.pos.distance(target.pos) <= 1);
    let hp_splashed: i32 = splashed.map(|enemy| enemy.hp).sum();
    let hp_needed = if situation.tile_has_tag(target.pos, "volatile") { 12 } else { 20 };
    hp_splashed >= hp_needed
}

/// Attacks an enemy in reach: the stunned first, crabs last, and otherwise the weakest.
fn strike(situation: &Situation) -> Option<Action> {
    let in_reach = situation.enemies.iter().filter(|enemy| situation.turn.can_reach(enemy));
    // The lowest key wins, and `false` is lower than `true`.
    let target = in_reach
        .min_by_key(|enemy| (!enemy.has_status("core:stunned"), enemy.kind.is("crab"), enemy.hp))?;
    let would_split = target.kind.is("ooze") && target.hp > 8 && wields_a_blade(situation);
    if would_split && let Some(throw) = situation.throw_at(target, &["cobble", "bottle"]) {
        return Some(throw);
    }
    Some(Action::Attack(target.id))
}

fn wields_a_blade(situation: &Situation) -> bool {
    let mut equipped = situation.inventory.iter().filter(|item| item.equipped);
    equipped.any(|item| CUTTING_WEAPONS.iter().any(|kind| item.kind.is(kind)))
}

/// Throws something at a nearby enemy that is awake: at puffers and the urgent kinds first.
fn throw_missile(situation: &Situation) -> Option<Action> {
    let mut targets: Vec<&Actor> = situation.enemies.iter().collect();
    // Eels are left alone, because what lands in the water may wash up on the far side.
    targets.retain(|enemy| {
        !enemy.asleep && !enemy.kind.is("eel") && situation.distance_to(enemy) <= 5
    });
    targets.sort_by_key(|enemy| if enemy.kind.is("puffer") || is_urgent(enemy) { 0 } else { 1 });
    for target in targets {
        let missiles = if target.kind.is("ooze") { BLUNT_MISSILES } else { MISSILES };
        if let Some(throw) = situation.throw_at(target, missiles) {
            return Some(throw);
        }
    }
    None
}
