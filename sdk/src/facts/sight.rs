//! Decides which cells and actors an actor sees.

use super::Facts;
use crate::geometry::{field_of_view, in_line_of_sight};
use crate::{ActorId, Grid, Pos, Rect, Stance};

/// Whether `viewer` sees `other`.
pub fn sees(facts: &impl Facts, viewer: ActorId, other: ActorId) -> bool {
    let Some(pos) = facts.position(other) else { return false };
    sees_cell(facts, viewer, pos) && !is_hidden_from(facts, viewer, other)
}

/// Whether `viewer` sees what stands on `pos`.
pub fn sees_cell(facts: &impl Facts, viewer: ActorId, pos: Pos) -> bool {
    let Some(eye) = facts.position(viewer) else { return false };
    let Some(range) = facts.stat_of(viewer, "sight") else { return false };
    is_in_sight(facts, eye, range, pos)
}

/// For each cell around `viewer`, whether it sees that cell.
pub fn sight_of(facts: &impl Facts, viewer: ActorId) -> Grid<bool> {
    let Some(eye) = facts.position(viewer) else { return Grid::default() };
    let Some(range) = facts.stat_of(viewer, "sight") else { return Grid::default() };
    sight_from(facts, eye, range)
}

/// For each cell around `eye`, whether it is within `range` and can be seen from there.
pub(super) fn sight_from(facts: &impl Facts, eye: Pos, range: i32) -> Grid<bool> {
    let mut seen = Grid::filled(Rect::around(eye, range).intersection(facts.bounds()), false);
    let reveal = |pos| {
        if let Some(is_seen) = seen.get_mut(pos) {
            *is_seen = true;
        }
    };
    field_of_view(eye, range, |pos| facts.opaque(pos), reveal);
    seen
}

/// Whether `pos` is within `range` of `eye`, with nothing opaque between them.
pub(super) fn is_in_sight(facts: &impl Facts, eye: Pos, range: i32, pos: Pos) -> bool {
    eye.within(pos, range) && in_line_of_sight(eye, pos, |pos| facts.opaque(pos))
}

/// Whether `other` is hiding from `viewer`. A hidden actor is still seen by its allies.
pub(super) fn is_hidden_from(facts: &impl Facts, viewer: ActorId, other: ActorId) -> bool {
    facts.hidden(other) && facts.stance(viewer, other) != Stance::Ally
}
