//! Tactics for a fight: choosing a target, and the best thing to do to it.

use super::arena::bait_the_beam;
use super::positioning::{close_in, give_ground};
use super::situation::{Situation, is_one_of};
use super::throwing::{best_throw_at, throw_flask, throw_missile, use_charm};
use crate::abilities::SHOVE_DISTANCE;
use crate::knockback::{Ground, predict_flight};
use shiver_sdk::prelude::*;

const STABBING_WEAPONS: [&str; 3] = ["dagger", "marlinspike", "gutting_knife"];
/// Those that are worth a stun whatever the player wields.
const ARMOURED_KINDS: [&str; 4] = ["crab", "brute", "automaton", "mutineer"];
/// With one of these perks, every shove is worth its turn.
const SHOVING_PERKS: [&str; 2] = ["bully", "kindler"];
/// With one of these perks, a dash is an attack.
const CHARGING_PERKS: [&str; 2] = ["ambusher", "battering"];

pub fn fight(situation: &Situation) -> Option<Action> {
    if situation.enemies.is_empty() {
        return None;
    }
    let tactics = [
        shove,
        use_boost,
        use_charm,
        throw_flask,
        give_ground,
        strike,
        charge,
        throw_missile,
        bait_the_beam,
        close_in,
    ];
    tactics.into_iter().find_map(|tactic| tactic(situation))
}

/// Whirls when it is crowded, and otherwise shoves a neighbour that is worth it.
fn shove(situation: &Situation) -> Option<Action> {
    let is_shovable = |enemy: &&Actor| situation.distance_to(enemy) == 1 && !enemy.has_tag("boss");
    let is_crowded = situation.enemies.iter().filter(is_shovable).count() >= 2;
    if is_crowded && let Some(whirl) = situation.use_ability("whirl", None) {
        return Some(whirl);
    }
    let mut neighbours = situation.enemies.iter().filter(is_shovable);
    let target = neighbours.find(|enemy| is_worth_shoving(situation, enemy))?;
    situation.use_ability("shove", Some(target.pos))
}

/// Whether `enemy` would go over an edge or onto coals, or be hurt or stunned to some purpose. A
/// puffer is worth any distance that it can be sent.
fn is_worth_shoving(situation: &Situation, enemy: &Actor) -> bool {
    let turn = situation.turn;
    let Some(dir) = turn.pos().direction_to(enemy.pos) else { return false };
    let flight = predict_flight(turn, ActorId::PLAYER, enemy, dir, SHOVE_DISTANCE);
    if flight.stopped_by == Ground::Drop || (enemy.kind.is("puffer") && flight.distance > 0) {
        return true;
    }
    if enemy.asleep || enemy.has_status("core:stunned") || enemy.hp <= 5 {
        return false;
    }
    if SHOVING_PERKS.iter().any(|perk| situation.has_status(perk)) {
        return true;
    }
    if flight.stopped_by != Ground::Wall {
        return turn.tile(enemy.pos + dir + dir).is_some_and(|tile| tile.hazard);
    }
    let stabs = STABBING_WEAPONS.iter().any(|kind| situation.has_equipped(kind));
    let stun_pays = stabs || situation.has_status("merciless") || is_one_of(enemy, &ARMOURED_KINDS);
    (flight.distance == 0 && stun_pays) || turn.stat(ActorId::PLAYER, "impact") >= Some(3)
}

/// Spends a caul, a coffee or the like on a fight that is worth it.
fn use_boost(situation: &Situation) -> Option<Action> {
    let is_hurt = situation.turn.me().health_percent() < 60;
    let strength: i32 = situation.threats(2).map(|enemy| enemy.hp).sum();
    let is_dire = strength >= if is_hurt { 25 } else { 50 };
    if !is_dire {
        return None;
    }
    for (item, status) in [
        ("caul", "core:shielded"),
        ("coffee", "core:hasted"),
        ("grog", "fighting_drunk"),
        ("hardtack", "warded"),
    ] {
        if situation.has_status(status) {
            return None;
        }
        if let Some(action) = situation.use_item(item, None) {
            return Some(action);
        }
    }
    situation.throw_at(situation.threats(1).max_by_key(|enemy| enemy.hp)?, "laudanum")
}

/// Attacks an enemy in reach: the stunned first, crabs last, and otherwise the weakest.
fn strike(situation: &Situation) -> Option<Action> {
    let in_reach = situation
        .enemies
        .iter()
        .filter(|enemy| situation.turn.can_reach(enemy) && !enemy.has_tag("keeper"));
    // The lowest key wins, and `false` is lower than `true`.
    let target = in_reach.min_by_key(|enemy| {
        (
            enemy.has_status("on_guard"),
            !enemy.has_status("core:stunned"),
            enemy.kind.is("crab"),
            enemy.hp,
        )
    })?;
    let is_stunned = target.has_status("core:stunned");
    if target.has_status("on_guard") && !is_stunned {
        return best_throw_at(situation, target).or(Some(Action::Wait));
    }
    let has_blade = situation.inventory.iter().any(|item| item.equipped && item.has_tag("blade"));
    let is_blow_wasted = (has_blade && is_one_of(target, &["ooze", "glass_man"]) && target.hp > 8)
        || (!is_stunned && situation.turn.stat(target.id, "armour") >= Some(3));
    let throws_harder = situation.has_status("deadeye") || situation.has_equipped("throwing_stick");
    if (is_blow_wasted || throws_harder)
        && let Some(throw) = best_throw_at(situation, target)
    {
        return Some(throw);
    }
    Some(Action::Attack(target.id))
}

/// With the perk for it, dashes up to an enemy that is in a straight line.
fn charge(situation: &Situation) -> Option<Action> {
    if !CHARGING_PERKS.iter().any(|perk| situation.has_status(perk)) {
        return None;
    }
    let here = situation.turn.pos();
    let enemy = situation.threats(4).find(|enemy| !enemy.has_tag("keeper"))?;
    let dir = here.direction_to(enemy.pos)?;
    let mut pos = here + dir;
    while pos.distance(here) < 4 && situation.is_free(pos) && situation.is_safe(pos) {
        pos = pos + dir;
    }
    if pos == enemy.pos { situation.use_ability("dash", Some(here + dir)) } else { None }
}
