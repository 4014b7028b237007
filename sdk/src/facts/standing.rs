//! Decides where an actor can stand, and which steps the terrain allows.

use super::{Facts, Gait};
use crate::geometry::can_step;
use crate::{Dir, Pos};

/// Whether an actor with `gait` could be put on `pos`.
pub fn is_free(facts: &impl Facts, pos: Pos, gait: Gait) -> bool {
    facts.cost(pos, gait).is_some() && !facts.closed(pos) && facts.actor_at(pos).is_none()
}

/// Whether the terrain lets an actor at `from` step in `dir`. Other actors are not considered.
pub(super) fn terrain_allows_step(facts: &impl Facts, from: Pos, dir: Dir, gait: Gait) -> bool {
    facts.cost(from + dir, gait).is_some()
        && can_step(from, dir, |side| facts.cost(side, gait).is_some())
}

/// The `free` cell nearest to `centre`, at most `radius` steps out. Ties go in reading order.
pub fn free_cell_near(centre: Pos, radius: i32, free: impl Fn(Pos) -> bool) -> Option<Pos> {
    for steps in 0..=radius {
        let nearest = ring(centre, steps)
            .filter(|&pos| free(pos))
            .min_by_key(|&pos| (centre.distance_squared(pos), pos));
        if nearest.is_some() {
            return nearest;
        }
    }
    None
}

/// The cells that are exactly `steps` from `centre`. The corners come more than once.
fn ring(centre: Pos, steps: i32) -> impl Iterator<Item = Pos> {
    (-steps..=steps).flat_map(move |along| {
        [
            centre.offset(along, -steps),
            centre.offset(along, steps),
            centre.offset(-steps, along),
            centre.offset(steps, along),
        ]
    })
}
