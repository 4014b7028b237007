//! Which steps are allowed, and the cheapest way from one cell to another.

use super::{Dir, Grid, Pos, Rect};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// What a cell of ordinary ground costs to enter. The costs of cells are in percent of it.
pub(crate) const ORDINARY_COST: u32 = 100;

/// The directions in which an actor may step, and what each step costs on ordinary ground.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Steps {
    /// The cost of a step north, east, south or west.
    pub straight: u32,
    /// The cost of a diagonal step, between one and two straight ones; `None` forbids them.
    pub diagonal: Option<u32>,
}

impl Steps {
    /// Eight directions, each costing 100.
    pub const EIGHT_WAY: Self = Self { straight: 100, diagonal: Some(100) };
    /// Four directions, each costing 100.
    pub const FOUR_WAY: Self = Self { straight: 100, diagonal: None };

    /// The directions in which a step is allowed.
    pub fn directions(self) -> &'static [Dir] {
        if self.diagonal.is_some() { &Dir::ALL } else { &Dir::STRAIGHT }
    }

    /// The cost of a step into a cell that costs `percent` of ordinary ground.
    #[inline]
    pub(super) fn cost(self, dir: Dir, percent: u32) -> u32 {
        let base = match self.diagonal {
            Some(diagonal) if dir.is_diagonal() => diagonal,
            _ => self.straight,
        };
        u32::try_from(u64::from(base) * u64::from(percent) / 100).unwrap_or(u32::MAX)
    }

    /// What the cheapest path would cost if nothing were in the way. No real path costs less.
    fn cost_on_open_ground(self, from: Pos, to: Pos) -> u32 {
        let dx = from.x.abs_diff(to.x);
        let dy = from.y.abs_diff(to.y);
        let diagonal = self.diagonal.unwrap_or(self.straight.saturating_mul(2));
        let diagonal_part = diagonal.saturating_mul(dx.min(dy));
        let straight_part = self.straight.saturating_mul(dx.abs_diff(dy));
        diagonal_part.saturating_add(straight_part)
    }
}

/// Whether a step from `from` cuts no corner. A straight step never does, and a diagonal one needs
/// both cells beside it to be `open`. The cell that the step leads to is not checked.
#[inline]
pub fn can_step(from: Pos, dir: Dir, open: impl Fn(Pos) -> bool) -> bool {
    let (dx, dy) = dir.delta();
    !dir.is_diagonal() || (open(from.offset(dx, 0)) && open(from.offset(0, dy)))
}

/// A way from one cell to another.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Path {
    /// The cells to step on, without the start and with the goal.
    pub cells: Vec<Pos>,
    /// The sum of the steps' costs.
    pub cost: u32,
}

/// Finds the cheapest path inside `bounds` with the A* search. Returns `None` if there is no path.
///
/// `cost` gives what a cell costs to enter, in percent of ordinary ground, or `None` if it cannot
/// be entered. Costs under 100 count as 100.
///
/// ```
/// use shiver_sdk::{Pos, Rect, geometry::{Steps, find_path}};
///
/// let cost = |pos| (pos != Pos::new(1, 0)).then_some(100);
/// let room = Rect::new(0, 0, 3, 2);
/// let path = find_path(room, Pos::new(0, 0), Pos::new(2, 0), Steps::EIGHT_WAY, cost).unwrap();
/// assert_eq!(path.cells.len(), 4); // no cutting the pillar's corners
/// ```
pub fn find_path(
    bounds: Rect,
    from: Pos,
    to: Pos,
    steps: Steps,
    cost: impl Fn(Pos) -> Option<u32>,
) -> Option<Path> {
    if !bounds.contains(from) || !bounds.contains(to) {
        return None;
    }
    // Every cost so far is kept one too high, so that 0 can mean "not reached" and the grid can
    // start as zeroed memory, which is cheap.
    let mut best_cost = Grid::filled(bounds, 0_u32);
    let mut entered_by = Grid::filled(bounds, 0_u8);
    let cost = |pos| if bounds.contains(pos) { cost(pos) } else { None };
    best_cost[from] = 1;
    // The queue is ordered by the estimated cost of the whole path, and then by the distance to the
    // goal, which keeps paths straight. The cell and its cost so far come last.
    let mut queue = BinaryHeap::from([Reverse((0_u32, 0, from, 1_u32))]);
    while let Some(Reverse((_estimate, _distance, pos, cost_so_far))) = queue.pop() {
        if pos == to {
            return Some(Path { cells: trace_back(&entered_by, from, to), cost: cost_so_far - 1 });
        }
        if cost_so_far > best_cost[pos] {
            continue;
        }
        for &dir in steps.directions() {
            let next = pos + dir;
            let Some(percent) = cost(next) else { continue };
            let total = cost_so_far.saturating_add(steps.cost(dir, percent.max(ORDINARY_COST)));
            let is_cheaper = best_cost[next] == 0 || total < best_cost[next];
            if is_cheaper && can_step(pos, dir, |side| cost(side).is_some()) {
                best_cost[next] = total;
                entered_by[next] = dir as u8;
                let estimate = total.saturating_add(steps.cost_on_open_ground(next, to));
                queue.push(Reverse((estimate, next.distance_squared(to), next, total)));
            }
        }
    }
    None
}

/// The cells of the path that the search found, without `from`. For each cell that was reached,
/// `entered_by` holds the direction of the step into it, as an index into [`Dir::ALL`].
#[inline]
fn trace_back(entered_by: &Grid<u8>, from: Pos, to: Pos) -> Vec<Pos> {
    let mut cells = Vec::new();
    let mut pos = to;
    while pos != from {
        cells.push(pos);
        pos = pos + Dir::ALL[usize::from(entered_by[pos])].opposite();
    }
    cells.reverse();
    cells
}
