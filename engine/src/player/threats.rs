//! Tells an enemy that could get at the player from one that could not.

use super::knowledge::Knowledge;
use crate::content::BuiltinStat;
use crate::world::{Actor, World};
use shiver_sdk::Pos;
use shiver_sdk::facts::{Facts, within_reach};
use shiver_sdk::geometry::can_step;
use std::collections::{BTreeSet, VecDeque};

/// An enemy that can roam more cells than this is taken to have a way round.
const MAX_CELLS_SEARCHED: usize = 4096;

/// Whether `enemy` could strike at `pos`, from where it is or from anywhere that the player knows it can go.
pub fn can_get_at(knowledge: &Knowledge, enemy: &Actor, pos: Pos) -> bool {
    let world = knowledge.world;
    if !world.is_kind_of_actor_known(enemy) || may_strike_from_afar(world, enemy) {
        return true;
    }
    let reach = enemy.builtin_stat(BuiltinStat::Reach);
    if enemy.def.stationary {
        return within_reach(world, enemy.pos, pos, reach);
    }
    let is_open = |cell| {
        knowledge.terrain(cell).is_some_and(|terrain| terrain.cost(enemy.derived.gait).is_some())
    };

    let mut found = BTreeSet::from([enemy.pos]);
    let mut queue = VecDeque::from([enemy.pos]);
    while let Some(cell) = queue.pop_front() {
        if cell == pos || within_reach(world, cell, pos, reach) || found.len() > MAX_CELLS_SEARCHED
        {
            return true;
        }
        for &dir in world.steps().directions() {
            if is_open(cell + dir) && can_step(cell, dir, is_open) && found.insert(cell + dir) {
                queue.push_back(cell + dir);
            }
        }
    }
    false
}

fn may_strike_from_afar(world: &World, enemy: &Actor) -> bool {
    let has_missile =
        world.carried(enemy).any(|item| item.def.thrown.0 > 0 || item.def.splash.is_some());
    has_missile || !world.abilities(enemy).is_empty()
}
