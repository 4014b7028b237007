//! Decides how far a missile flies, and whether a blow reaches its target.

use super::Facts;
use crate::geometry::{can_step, line};
use crate::{Dir, Pos};

/// The cells that a missile crosses after `from`. The last is `to`, the first actor in the way, or
/// the cell before something solid.
pub fn line_of_fire(facts: &impl Facts, from: Pos, to: Pos) -> Vec<Pos> {
    let stops_missile = |pos| facts.solid(pos) || facts.actor_at(pos).is_some();
    let mut cells = line(from, to, stops_missile);
    if cells.iter().any(|&pos| pos != to && stops_missile(pos)) {
        // No line is clear of everything, so prefer one that is at least clear of terrain.
        cells = line(from, to, |pos| facts.solid(pos));
    }
    if let Some(stop) = cells.iter().position(|&pos| stops_missile(pos)) {
        // A missile enters the cell of an actor, but not a solid cell.
        let length = if facts.solid(cells[stop]) { stop } else { stop + 1 };
        cells.truncate(length);
    }
    cells
}

/// Whether a blow from `from` reaches `to`.
///
/// The game must allow its direction. A blow at the next cell must cut no solid corner, and a
/// longer one needs a clear line of fire.
pub fn within_reach(facts: &impl Facts, from: Pos, to: Pos, reach: i32) -> bool {
    let Some(dir) = from.direction_to(to) else { return false };
    if !facts.steps().directions().contains(&dir) {
        return false;
    }
    let distance = from.distance(to);
    if distance == 1 {
        return cuts_no_solid_corner(facts, from, dir);
    }
    distance <= reach && line_of_fire(facts, from, to).last() == Some(&to)
}

/// Whether a blow from `from` at the next cell in `dir` passes no solid corner.
pub(super) fn cuts_no_solid_corner(facts: &impl Facts, from: Pos, dir: Dir) -> bool {
    can_step(from, dir, |side| !facts.solid(side))
}
