//! Where an actor can stand, and which step takes it towards a place or away.

use super::answer::Spent;
use super::perceive::{line_of_fire, walks};
use super::{Facts, Gait};
use crate::geometry::{DistanceMap, can_step, find_path};
use crate::{Action, ActorId, Dir, Pos, Rect, Route};
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::sync::Arc;

/// How far from its first goal a distance map reaches, unless the goal is the player.
const MAP_RADIUS: i32 = 64;
/// How many cells' costs one path search reads before it gives up.
const SEARCH_READS: u64 = 1_000_000;
/// What another actor in the way adds to a step towards a place.
const DETOUR: u16 = 400;

type Key = (Vec<Pos>, bool, Gait, Rect);

/// The distance maps most recently asked for. Whoever owns the terrain clears it on any change of
/// cost. A hook pays the same whether or not its map was here.
#[derive(Debug, Clone, Default)]
pub struct Maps(RefCell<VecDeque<(Key, Arc<DistanceMap>)>>);

impl Maps {
    const KEPT: usize = 8;

    /// Forgets every map.
    pub fn clear(&mut self) {
        self.0.get_mut().clear();
    }

    fn get(&self, key: Key, make: impl FnOnce() -> DistanceMap) -> Arc<DistanceMap> {
        let known = self.0.borrow().iter().position(|(known, _)| *known == key);
        let entry = known.and_then(|at| self.0.borrow_mut().remove(at));
        let entry = entry.unwrap_or_else(|| (key, Arc::new(make())));
        let map = entry.1.clone();
        let mut maps = self.0.borrow_mut();
        maps.truncate(Self::KEPT - 1);
        maps.push_front(entry);
        map
    }
}

/// The map towards or away from `goals`. The one for the player's cell covers the level and is
/// shared by all, so it costs nothing more; any other costs by its area.
pub(super) fn distances(
    facts: &impl Facts,
    goals: &[Pos],
    away: bool,
    gait: Gait,
    spent: &mut Spent,
) -> Arc<DistanceMap> {
    let mut bounds = facts.bounds();
    if goals != facts.position(ActorId::PLAYER).as_slice() {
        let centre = goals.first().copied().unwrap_or_default();
        bounds = bounds.intersection(Rect::around(centre, MAP_RADIUS));
        spent.cells(bounds.area() * if away { 6 } else { 2 } + goals.len());
    }
    let (steps, cost) = (facts.steps(), |pos| facts.cost(pos, gait));
    let key = |away| (goals.to_vec(), away, gait, bounds);
    let toward =
        || facts.maps().get(key(false), || DistanceMap::toward(bounds, goals, steps, cost));
    if away { facts.maps().get(key(true), || toward().fleeing(steps, cost)) } else { toward() }
}

/// The cheapest path for `route`.
pub(super) fn path(
    facts: &impl Facts,
    route: &Route,
    gait: Gait,
    spent: &mut Spent,
) -> Option<Vec<Pos>> {
    let mut avoided = route.cells.clone();
    avoided.sort_unstable();
    let (reads, each) = (Cell::new(0), 1 + route.tags.len() as u64);
    let cost = |pos: Pos| {
        reads.set(reads.get() + each);
        let mut cost = facts.cost(pos, gait).or((pos == route.to).then_some(100))?;
        if let Ok(at) = avoided.binary_search_by_key(&pos, |&(pos, _)| pos) {
            cost += u32::from(avoided[at].1);
        }
        if !route.tags.is_empty() {
            let (_, tags) = facts.terrain(pos)?;
            let extras = route.tags.iter().filter(|(tag, _)| tags.contains(tag));
            cost = extras.fold(cost, |cost, &(_, extra)| cost.saturating_add(extra.into()));
        }
        if pos != route.to && facts.actor_at(pos).is_some() {
            cost = cost.saturating_add(route.actors.into());
        }
        Some(cost)
    };
    let within_budget = |pos| if reads.get() < SEARCH_READS { cost(pos) } else { None };
    let found = find_path(facts.bounds(), route.from, route.to, facts.steps(), within_budget);
    spent.cells(facts.bounds().area() / 128 + reads.get() as usize / 4);
    found.map(|path| path.cells)
}

/// The step that takes `actor` towards `target` or away from it. `Wait` means that there is a way
/// there but others block it; `None`, that there is no way, or nowhere better.
pub(super) fn step(
    facts: &impl Facts,
    actor: ActorId,
    target: Pos,
    away: bool,
    spent: &mut Spent,
) -> Option<Action> {
    let (from, gait) = (facts.position(actor)?, facts.gait(actor));
    let vacant = |dir: Dir| facts.actor_at(from + dir).is_none();
    if !away && facts.position(ActorId::PLAYER) != Some(target) {
        let route = Route::new(from, target).avoid_actors(DETOUR);
        let dir = from.direction_to(*path(facts, &route, gait, spent)?.first()?)?;
        let action = if vacant(dir) { Action::Move(dir) } else { Action::Wait };
        return walks(facts, from, dir, gait).then_some(action);
    }

    let map = distances(facts, &[target], away, gait, spent);
    let here = map.at(from)?;
    let options = || {
        let directions = facts.steps().directions().iter().copied();
        let open = directions.filter(|&dir| vacant(dir) && walks(facts, from, dir, gait));
        open.filter_map(|dir| Some((dir, map.at(from + dir)?)))
    };
    let best = options().filter(|&(_, value)| value < here).min_by_key(|&(dir, value)| {
        let gap = (from + dir).distance_squared(target);
        (
            value.saturating_add(facts.cost(from + dir, gait).unwrap_or(0)),
            if away { -gap } else { gap },
        )
    });
    if away || from == target {
        return best.map(|(dir, _)| Action::Move(dir));
    }
    // Behind a crowd, always sidling the same way round finds a gap without dithering.
    let clockwise = |dir: Dir| {
        let (dx, dy) = dir.delta();
        (from.x - target.x) * dy - (from.y - target.y) * dx > 0
    };
    let sidle = || options().find(|&(dir, value)| value == here && here > 100 && clockwise(dir));
    Some(best.or_else(sidle).map_or(Action::Wait, |(dir, _)| Action::Move(dir)))
}

/// Whether an actor with `gait` could be put on `pos`.
pub fn is_free(facts: &impl Facts, pos: Pos, gait: Gait) -> bool {
    facts.cost(pos, gait).is_some() && !facts.closed(pos) && facts.actor_at(pos).is_none()
}

/// The cell nearest to `centre`, at most `radius` steps out, that is `free`. Ties go in reading order.
pub fn free_cell_near(centre: Pos, radius: i32, free: impl Fn(Pos) -> bool) -> Option<Pos> {
    (0..=radius).find_map(|ring| {
        let edges = (-ring..=ring).flat_map(|n| [(n, -ring), (n, ring), (-ring, n), (ring, n)]);
        let cells = edges.map(|(dx, dy)| centre.offset(dx, dy)).filter(|&pos| free(pos));
        cells.min_by_key(|&pos| (centre.distance_squared(pos), pos))
    })
}

/// Whether a blow from `from` reaches `to`: by a direction that the game allows and that cuts no
/// solid corner, or further along a clear line.
pub fn within_reach(facts: &impl Facts, from: Pos, to: Pos, reach: i32) -> bool {
    let Some(dir) = from.direction_to(to) else { return false };
    facts.steps().directions().contains(&dir)
        && match from.distance(to) {
            1 => can_step(from, dir, |side| !facts.solid(side)),
            distance => distance <= reach && line_of_fire(facts, from, to).last() == Some(&to),
        }
}
