//! A level being worked out: a grid of sorts of tile, which is cheaper to read than the level itself.

use shiver_sdk::geometry::{DistanceMap, Steps};
use shiver_sdk::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Sort {
    /// It cannot be walked on.
    Barrier(&'static str),
    Open(&'static str),
}

pub struct Plan(pub Grid<Sort>);

impl Plan {
    pub fn is_open(&self, pos: Pos) -> bool {
        matches!(self.0.get(pos), Some(Sort::Open(_)))
    }

    pub fn distances(&self, from: Pos) -> DistanceMap {
        DistanceMap::toward(self.0.bounds(), &[from], Steps::FOUR_WAY, |pos| {
            self.is_open(pos).then_some(100)
        })
    }

    pub fn cells_of(&self, sort: Sort) -> Vec<Pos> {
        self.0.iter().filter(|&(_, &it)| it == sort).map(|(pos, _)| pos).collect()
    }

    /// Turns whatever cannot be walked to from `start` into `filler`, and counts what can.
    pub fn keep_reachable(&mut self, start: Pos, filler: Sort) -> usize {
        let distances = self.distances(start);
        let (reached, lost): (Vec<Pos>, _) = self
            .0
            .bounds()
            .cells()
            .filter(|&pos| self.is_open(pos))
            .partition(|&pos| distances.at(pos).is_some());
        lost.into_iter().for_each(|pos| self.0[pos] = filler);
        reached.len()
    }

    /// Puts the stairs up at `start`, and those down on the `floor` that is the longest walk from it.
    pub fn add_stairs(&mut self, start: Pos, floor: Sort) {
        let distances = self.distances(start);
        let end =
            self.cells_of(floor).into_iter().max_by_key(|&pos| distances.at(pos)).unwrap_or(start);
        (self.0[start], self.0[end]) =
            (Sort::Open("core:stairs_up"), Sort::Open("core:stairs_down"));
    }

    pub fn paint(&self, level: &mut Level) {
        let mut sorts = Vec::new();
        self.0
            .values()
            .iter()
            .for_each(|sort| sorts.extend((!sorts.contains(sort)).then_some(*sort)));
        for sort @ (Sort::Barrier(tile) | Sort::Open(tile)) in sorts {
            level.paint(self.cells_of(sort), tile);
        }
    }
}

/// Smooth noise from 0 to 100, whose hills are about `size` rows high and twice as many columns wide.
pub fn noise(bounds: Rect, size: i32, dice: &Dice) -> Grid<i32> {
    let (wide, high) = (2 * size, size);
    let knots =
        Grid::from_fn(Rect::new(0, 0, bounds.width / wide + 2, bounds.height / high + 2), |_| {
            dice.roll(0..=100)
        });
    Grid::from_fn(bounds, |pos| {
        let (knot, x, y) = (Pos::new(pos.x / wide, pos.y / high), pos.x % wide, pos.y % high);
        let row = |dy| knots[knot.offset(0, dy)] * (wide - x) + knots[knot.offset(1, dy)] * x;
        (row(0) * (high - y) + row(1) * y) / (wide * high)
    })
}
