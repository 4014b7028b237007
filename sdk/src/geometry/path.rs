//! Which steps are allowed, and the cheapest way from one cell to another.

use super::{Dir, Grid, Pos, Rect};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// What steps cost on ordinary ground.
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

    /// The directions allowed.
    pub fn directions(self) -> &'static [Dir] {
        if self.diagonal.is_some() { &Dir::ALL } else { &Dir::STRAIGHT }
    }

    /// The cost of a step into a cell that costs `percent` of ordinary ground.
    #[inline]
    pub(super) fn cost(self, dir: Dir, percent: u32) -> u32 {
        let base = self.diagonal.filter(|_| dir.is_diagonal()).unwrap_or(self.straight);
        u32::try_from(u64::from(base) * u64::from(percent) / 100).unwrap_or(u32::MAX)
    }

    fn on_open_ground(self, from: Pos, to: Pos) -> u32 {
        let (dx, dy) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
        let diagonal = self.diagonal.unwrap_or(self.straight.saturating_mul(2));
        diagonal
            .saturating_mul(dx.min(dy))
            .saturating_add(self.straight.saturating_mul(dx.abs_diff(dy)))
    }
}

/// Whether a step from `from` cuts no corner: a diagonal needs both cells beside it `open`.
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

/// The cheapest path inside `bounds`, by A*.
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
    // Each holds one more than the cost so far, so that the grid starts as cheap zeroed memory.
    let mut reached = Grid::filled(bounds, 0_u32);
    let mut came_by = Grid::filled(bounds, 0_u8);
    let cost = |pos| if bounds.contains(pos) { cost(pos) } else { None };
    reached[from] = 1;
    // Among equally cheap cells the one nearest the goal goes first, which keeps paths straight.
    let mut open = BinaryHeap::from([Reverse((0_u32, 0, from, 1_u32))]);
    while let Some(Reverse((_, _, pos, so_far))) = open.pop() {
        if pos == to {
            let back = |&pos: &Pos| Some(pos + Dir::ALL[usize::from(came_by[pos])].opposite());
            let mut cells: Vec<Pos> =
                std::iter::successors(Some(to), back).take_while(|&pos| pos != from).collect();
            cells.reverse();
            return Some(Path { cells, cost: so_far - 1 });
        }
        if so_far > reached[pos] {
            continue;
        }
        for &dir in steps.directions() {
            let next = pos + dir;
            let Some(percent) = cost(next) else { continue };
            let total = so_far.saturating_add(steps.cost(dir, percent.max(100)));
            if (reached[next] == 0 || total < reached[next])
                && can_step(pos, dir, |side| cost(side).is_some())
            {
                reached[next] = total;
                came_by[next] = dir as u8;
                let guess = total.saturating_add(steps.on_open_ground(next, to));
                open.push(Reverse((guess, next.distance_squared(to), next, total)));
            }
        }
    }
    None
}
