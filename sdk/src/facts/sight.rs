//! Decides which cells and actors an actor sees.

use super::Facts;
use super::light::{light_at, light_in};
use crate::geometry::{field_of_view, in_line_of_sight};
use crate::{ActorId, Grid, Pos, Rect, Stance};

/// Nobody sees farther than this on a dark level, so that few lights need be looked at.
const MAX_SIGHT_IN_THE_DARK: i32 = 64;

/// What decides which cells one actor sees.
#[derive(Clone, Copy)]
pub(super) struct Eyes {
    pub pos: Pos,
    pub range: i32,
    /// How far it sees without light. This is `None` unless the level is dark.
    darkvision: Option<i32>,
}

impl Eyes {
    pub fn of(facts: &impl Facts, viewer: ActorId) -> Option<Self> {
        let pos = facts.position(viewer)?;
        let range = facts.stat_of(viewer, "sight")?;
        if !facts.is_dark() {
            return Some(Self { pos, range, darkvision: None });
        }
        let darkvision = facts.stat_of(viewer, "darkvision");
        Some(Self { pos, range: range.min(MAX_SIGHT_IN_THE_DARK), darkvision })
    }

    pub fn see(self, facts: &impl Facts, pos: Pos) -> bool {
        self.pos.within(pos, self.range)
            && in_line_of_sight(self.pos, pos, |pos| facts.opaque(pos))
            && (!self.need_light_at(pos) || light_at(facts, pos) > 0)
    }

    /// An actor needs no light for the eight cells around it.
    fn need_light_at(self, pos: Pos) -> bool {
        self.darkvision
            .is_some_and(|range| self.pos.distance(pos) > 1 && !self.pos.within(pos, range))
    }
}

/// Whether `viewer` sees `other`.
pub fn sees(facts: &impl Facts, viewer: ActorId, other: ActorId) -> bool {
    let Some(pos) = facts.position(other) else { return false };
    sees_cell(facts, viewer, pos) && !is_hidden_from(facts, viewer, other)
}

/// Whether `viewer` sees what stands on `pos`.
pub fn sees_cell(facts: &impl Facts, viewer: ActorId, pos: Pos) -> bool {
    Eyes::of(facts, viewer).is_some_and(|eyes| eyes.see(facts, pos))
}

/// For each cell around `viewer`, whether it sees that cell.
pub fn sight_of(facts: &impl Facts, viewer: ActorId) -> Grid<bool> {
    let Some(eyes) = Eyes::of(facts, viewer) else { return Grid::default() };
    let mut seen = sight_from(facts, eyes.pos, eyes.range);
    if facts.is_dark() {
        for (pos, &light) in light_in(facts, seen.bounds()).iter() {
            if light == 0 && eyes.need_light_at(pos) {
                seen[pos] = false;
            }
        }
    }
    seen
}

/// For each cell around `eye`, whether it is within `range` and can be seen from there, given light.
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

/// Whether `other` is hiding from `viewer`. A hidden actor is still seen by its allies.
pub(super) fn is_hidden_from(facts: &impl Facts, viewer: ActorId, other: ActorId) -> bool {
    facts.hidden(other) && facts.stance(viewer, other) != Stance::Ally
}
