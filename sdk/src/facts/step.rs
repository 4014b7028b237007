//! Chooses the step that takes an actor towards a cell, or away from it.

use super::routes::{cheapest_path, distance_map};
use super::standing::terrain_allows_step;
use super::{Facts, FuelSpent, Gait};
use crate::geometry::{DistanceMap, ORDINARY_COST};
use crate::{Action, ActorId, Dir, Pos, Route};

/// What another actor in the way adds to the cost of a step towards a cell.
const ACTOR_IN_THE_WAY_COST: u16 = 400;

/// A step that an actor could take now.
struct OpenStep {
    dir: Dir,
    /// The distance map's value on the cell that the step leads to.
    distance: u32,
}

/// The step that takes `actor` towards `target`, or `away` from it.
///
/// `Wait` means that there is a way to the target, but other actors block it. `None` means that
/// there is no way, or no cell that is better than this one.
pub(super) fn choose_step(
    facts: &impl Facts,
    actor: ActorId,
    target: Pos,
    away: bool,
    fuel: &mut FuelSpent,
) -> Option<Action> {
    let from = facts.position(actor)?;
    let gait = facts.gait(actor);
    // Everyone who chases the player shares one distance map. Any other target gets a path search.
    if !away && facts.position(ActorId::PLAYER) != Some(target) {
        return first_step_of_path(facts, from, target, gait, fuel);
    }

    let map = distance_map(facts, &[target], away, gait, fuel);
    let distance_here = map.at(from)?;
    let best = open_steps(facts, &map, from, gait)
        .filter(|step| step.distance < distance_here)
        .min_by_key(|step| {
            let to = from + step.dir;
            let total_cost = step.distance.saturating_add(facts.cost(to, gait).unwrap_or(0));
            // Among equally cheap steps, the straight-line distance to the target decides.
            let gap = to.distance_squared(target);
            (total_cost, if away { -gap } else { gap })
        });
    if let Some(step) = best {
        return Some(Action::Move(step.dir));
    }
    if away || from == target {
        return None;
    }

    // An actor that is stuck behind a crowd steps sideways. Always going the same way round the
    // target finds a gap without dithering. One that is already next to the target stays there.
    if distance_here > ORDINARY_COST {
        for step in open_steps(facts, &map, from, gait) {
            if step.distance == distance_here && is_clockwise(from, step.dir, target) {
                return Some(Action::Move(step.dir));
            }
        }
    }
    Some(Action::Wait)
}

/// The first step of the cheapest path to `target`, or `Wait` if another actor stands there.
fn first_step_of_path(
    facts: &impl Facts,
    from: Pos,
    target: Pos,
    gait: Gait,
    fuel: &mut FuelSpent,
) -> Option<Action> {
    let route = Route::new(from, target).avoid_actors(ACTOR_IN_THE_WAY_COST);
    let path = cheapest_path(facts, &route, gait, fuel)?;
    let dir = from.direction_to(*path.first()?)?;
    if !terrain_allows_step(facts, from, dir, gait) {
        return None;
    }
    if facts.actor_at(from + dir).is_some() {
        return Some(Action::Wait);
    }
    Some(Action::Move(dir))
}

/// The steps from `from` that lead to an empty cell which `map` covers.
fn open_steps(
    facts: &impl Facts,
    map: &DistanceMap,
    from: Pos,
    gait: Gait,
) -> impl Iterator<Item = OpenStep> {
    facts.steps().directions().iter().filter_map(move |&dir| {
        if facts.actor_at(from + dir).is_some() || !terrain_allows_step(facts, from, dir, gait) {
            return None;
        }
        Some(OpenStep { dir, distance: map.at(from + dir)? })
    })
}

/// Whether a step from `from` in `dir` goes clockwise round `centre`.
fn is_clockwise(from: Pos, dir: Dir, centre: Pos) -> bool {
    let (dx, dy) = dir.delta();
    (from.x - centre.x) * dy - (from.y - centre.y) * dx > 0
}
