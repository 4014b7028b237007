//! Maps of how far each cell is from a goal, or from safety.

use super::{Grid, ORDINARY_COST, Pos, Rect, Steps, can_step};
use std::collections::BTreeMap;

/// The value that a [`DistanceMap`]'s grid holds where no goal can be reached.
pub const UNREACHABLE: u32 = u32::MAX;

/// Holds, for each cell, the cost of the cheapest way to a goal. An actor that keeps stepping to a
/// lower value arrives at a goal.
///
/// ```
/// use shiver_sdk::{Pos, Rect, geometry::{DistanceMap, Steps}};
///
/// let field = Rect::new(0, 0, 5, 5);
/// let map = DistanceMap::toward(field, &[Pos::new(0, 0)], Steps::FOUR_WAY, |_| Some(100));
/// assert_eq!(map.at(Pos::new(2, 1)), Some(300));
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct DistanceMap(pub(crate) Grid<u32>);

impl DistanceMap {
    /// The distances to the nearest of `goals`. `cost` is as for [`find_path`](super::find_path).
    pub fn toward(
        bounds: Rect,
        goals: &[Pos],
        steps: Steps,
        cost: impl Fn(Pos) -> Option<u32>,
    ) -> Self {
        Self::from_seeds(bounds, goals.iter().map(|&goal| (goal, 0)), steps, cost)
    }

    /// Turns a map of distances to a threat into a map for fleeing from it.
    ///
    /// A distant cell attracts a little more than it costs to reach. So an actor that steps to ever
    /// lower values slips past the threat rather than running into a corner.
    pub fn fleeing(&self, steps: Steps, cost: impl Fn(Pos) -> Option<u32>) -> Self {
        let reached = || self.0.iter().filter(|&(_, &value)| value != UNREACHABLE);
        let farthest = reached().map(|(_, &value)| value).max().unwrap_or(0);
        // Each cell starts at 7/5 of how much nearer to the threat it is than the farthest cell.
        let seeds = reached().map(|(pos, value)| (pos, ((farthest - value) / 5).saturating_mul(7)));
        Self::from_seeds(self.0.bounds(), seeds, steps, cost)
    }

    /// The value at `pos`, unless it is outside the map or cut off from every goal.
    pub fn at(&self, pos: Pos) -> Option<u32> {
        self.0.get(pos).copied().filter(|&value| value != UNREACHABLE)
    }

    /// All values, with [`UNREACHABLE`] where [`at`](Self::at) gives `None`.
    pub fn grid(&self) -> &Grid<u32> {
        &self.0
    }

    /// Runs Dijkstra's search outwards from `seeds`, each a cell with its starting value. Few
    /// distinct values are pending at once, so the queue has one bucket for each.
    fn from_seeds(
        bounds: Rect,
        seeds: impl Iterator<Item = (Pos, u32)>,
        steps: Steps,
        cost: impl Fn(Pos) -> Option<u32>,
    ) -> Self {
        let mut values = Grid::filled(bounds, UNREACHABLE);
        let mut pending: BTreeMap<u32, Vec<Pos>> = BTreeMap::new();
        for (pos, value) in seeds.filter(|&(pos, _)| bounds.contains(pos)) {
            values[pos] = value;
            pending.entry(value).or_default().push(pos);
        }
        while let Some((value, cells)) = pending.pop_first() {
            for pos in cells {
                // A cheaper way to this cell was found after it was queued.
                if values[pos] < value {
                    continue;
                }
                let percent = cost(pos).unwrap_or(ORDINARY_COST).max(ORDINARY_COST);
                for &dir in steps.directions() {
                    let next = pos + dir;
                    let total = value.saturating_add(steps.cost(dir, percent));
                    if values.get(next).is_some_and(|&known| total < known)
                        && cost(next).is_some()
                        && can_step(pos, dir, |side| cost(side).is_some())
                    {
                        values[next] = total;
                        pending.entry(total).or_default().push(next);
                    }
                }
            }
        }
        Self(values)
    }
}
