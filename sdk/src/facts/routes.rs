//! Works out distance maps and paths over the level, and charges fuel for them.

use super::cache::DistanceMapKey;
use super::{Facts, FuelSpent, Gait};
use crate::geometry::{DistanceMap, ORDINARY_COST, find_path};
use crate::{ActorId, Pos, Rect, Route};
use std::cell::Cell;
use std::cmp::Reverse;
use std::sync::Arc;

/// How far from its first goal a distance map reaches, unless the goal is the player.
const MAX_MAP_RADIUS: i32 = 64;
/// How many costs of cells one path search reads before it gives up.
const MAX_SEARCH_READS: u64 = 1_000_000;

/// The map that leads towards `goals`, or `away` from them.
///
/// The map for the player's cell covers the whole level and is shared by all who ask, so it costs
/// no fuel. Any other map costs fuel in proportion to its area.
pub(super) fn distance_map(
    facts: &impl Facts,
    goals: &[Pos],
    away: bool,
    gait: Gait,
    fuel: &mut FuelSpent,
) -> Arc<DistanceMap> {
    let mut bounds = facts.bounds();
    let only_goal_is_player = goals == facts.position(ActorId::PLAYER).as_slice();
    if !only_goal_is_player {
        let centre = goals.first().copied().unwrap_or_default();
        bounds = bounds.intersection(Rect::around(centre, MAX_MAP_RADIUS));
        let charges_per_cell = if away { 6 } else { 2 };
        fuel.charge_cells(bounds.area() * charges_per_cell + goals.len());
    }

    let steps = facts.steps();
    let cost = |pos| facts.cost(pos, gait);
    let key = |away| DistanceMapKey { goals: goals.to_vec(), away, gait, bounds };
    let cache = facts.distance_map_cache();
    let map_toward =
        || cache.get_or_compute(key(false), || DistanceMap::toward(bounds, goals, steps, cost));
    if away {
        cache.get_or_compute(key(true), || map_toward().fleeing(steps, cost))
    } else {
        map_toward()
    }
}

/// The cells of the cheapest path for `route`, without its start.
pub(super) fn cheapest_path(
    facts: &impl Facts,
    route: &Route,
    gait: Gait,
    fuel: &mut FuelSpent,
) -> Option<Vec<Pos>> {
    let mut avoided_cells = route.cells.clone();
    // Each cell keeps only its largest cost.
    avoided_cells.sort_unstable_by_key(|&(cell, extra)| (cell, Reverse(extra)));
    avoided_cells.dedup_by_key(|&mut (cell, _)| cell);

    let reads = Cell::new(0);
    let reads_per_cell = 1 + route.tags.len() as u64;
    let cost = |pos| {
        if reads.get() >= MAX_SEARCH_READS {
            return None;
        }
        reads.set(reads.get() + reads_per_cell);
        cost_on_route(facts, route, &avoided_cells, gait, pos)
    };
    let path = find_path(facts.bounds(), route.from, route.to, facts.steps(), cost);
    fuel.charge_cells(facts.bounds().area() / 128 + reads.get() as usize / 4);
    Some(path?.cells)
}

/// What `pos` costs to enter, with the extra costs that `route` asks for. `avoided_cells` holds the
/// route's cells, sorted.
#[inline]
fn cost_on_route(
    facts: &impl Facts,
    route: &Route,
    avoided_cells: &[(Pos, u16)],
    gait: Gait,
    pos: Pos,
) -> Option<u32> {
    let mut cost = match facts.cost(pos, gait) {
        Some(cost) => cost,
        // A path may end on a cell that cannot be entered, so that it can lead up to one.
        None if pos == route.to => ORDINARY_COST,
        None => return None,
    };
    if let Ok(index) = avoided_cells.binary_search_by_key(&pos, |&(cell, _)| cell) {
        let (_, extra) = avoided_cells[index];
        cost += u32::from(extra);
    }
    if !route.tags.is_empty() {
        let (_, tile_tags) = facts.terrain(pos)?;
        for (tag, extra) in &route.tags {
            if tile_tags.contains(tag) {
                cost = cost.saturating_add(u32::from(*extra));
            }
        }
    }
    if pos != route.to && facts.actor_at(pos).is_some() {
        cost = cost.saturating_add(route.actors.into());
    }
    Some(cost)
}
