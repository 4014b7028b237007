//! Tactics for fighting at a distance: flasks, charms and missiles.

use super::situation::{Situation, is_one_of, is_urgent};
use shiver_sdk::prelude::*;

/// What it throws, the best first.
const MISSILES: &[&str] = &[
    "line_harpoon",
    "monkeys_fist",
    "boarding_axe",
    "harpoon",
    "belaying_pin",
    "chain_shot",
    "tarred_dart",
    "dart",
    "sounding_lead",
    "bottle",
    "cobble",
];
/// Those that a cut splits, or skates off.
const BLADE_PROOF_KINDS: [&str; 2] = ["ooze", "glass_man"];
/// Those that are best killed before they arrive.
const BURSTING_KINDS: [&str; 2] = ["puffer", "cinder"];

/// Uses whichever charm, or rocket, suits the nearest enemy that is worth the charge.
pub fn use_charm(situation: &Situation) -> Option<Action> {
    let enemy = situation.threats(5).find(|enemy| enemy.hp >= 10 && !enemy.has_tag("keeper"))?;
    let distance = situation.distance_to(enemy);
    let charms = [
        ("petrel_quill", distance >= 2),
        ("tinderbox", distance >= 3 && would_burn(situation, enemy)),
        ("storm_glass", true),
        ("signal_rocket", enemy.hp >= 20),
        ("hagstone", distance == 1),
        ("conch", distance == 1 && !enemy.has_tag("boss")),
        ("wind_knot", distance == 1 && !situation.has_status("core:hasted")),
    ];
    for (charm, suits) in charms {
        if suits && let Some(action) = situation.use_item(charm, Some(enemy.pos)) {
            return Some(action);
        }
    }
    None
}

/// Burns or gasses a crowd, or whoever stands in oil, from far enough off to be safe.
pub fn throw_flask(situation: &Situation) -> Option<Action> {
    let mut distant = situation.enemies.iter().filter(|enemy| situation.distance_to(enemy) >= 3);
    distant.find_map(|enemy| throw_flask_at(situation, enemy))
}

fn throw_flask_at(situation: &Situation, enemy: &Actor) -> Option<Action> {
    if !is_worth_a_flask(situation, enemy) {
        return None;
    }
    let breathes = !enemy.has_tag("undead") && !enemy.has_tag("breathless");
    let flasks = [
        ("brine_jar", enemy.kind.is("slag")),
        ("powder_keg", enemy.asleep || enemy.kind.is("strangleweed")),
        ("fire_flask", would_burn(situation, enemy)),
        (
            "bladder",
            breathes && situation.distance_to(enemy) >= 5 && !enemy.has_status("core:poisoned"),
        ),
    ];
    for (flask, suits) in flasks {
        if suits && let Some(throw) = situation.throw_at(enemy, flask) {
            return Some(throw);
        }
    }
    None
}

/// Whether a fire would hurt `enemy`, and not spread to the player.
fn would_burn(situation: &Situation, enemy: &Actor) -> bool {
    !situation.tile_has_tag(enemy.pos, "wet")
        && !enemy.has_status("core:burning")
        && situation.turn.stat(enemy.id, "core:fireproof").is_some_and(|percent| percent < 100)
        && (situation.has_status("salamander")
            || !situation.tile_has_tag(situation.turn.pos(), "flammable"))
}

/// Whether the splash around `target` would catch enough hit points. Fewer will do on oil.
fn is_worth_a_flask(situation: &Situation, target: &Actor) -> bool {
    let splashed = situation.enemies.iter().filter(|enemy| enemy.pos.distance(target.pos) <= 1);
    let hp_splashed: i32 = splashed.map(|enemy| enemy.hp).sum();
    let hp_needed = if situation.tile_has_tag(target.pos, "volatile") { 12 } else { 20 };
    hp_splashed >= hp_needed && !target.has_tag("keeper")
}

/// Throws something at a nearby enemy that is awake: at the bursting and the urgent kinds first.
pub fn throw_missile(situation: &Situation) -> Option<Action> {
    // Eels are left alone, because what lands in the water may wash up on the far side.
    let is_target = |enemy: &&Actor| {
        !enemy.asleep
            && !enemy.kind.is("eel")
            && !enemy.has_tag("keeper")
            && situation.distance_to(enemy) <= 5
    };
    let is_pressing = |enemy: &&Actor| is_one_of(enemy, &BURSTING_KINDS) || is_urgent(enemy);
    let targets = || situation.enemies.iter().filter(is_target);
    targets().filter(is_pressing).chain(targets()).find_map(|enemy| best_throw_at(situation, enemy))
}

pub fn best_throw_at(situation: &Situation, enemy: &Actor) -> Option<Action> {
    for missile in MISSILES {
        let Some(item) = situation.find_carried(missile) else { continue };
        let is_wasted = item.has_tag("blade") && is_one_of(enemy, &BLADE_PROOF_KINDS);
        if !is_wasted && let Some(throw) = situation.throw_at(enemy, missile) {
            return Some(throw);
        }
    }
    None
}
