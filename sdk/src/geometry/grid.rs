//! Grids, which hold a value for each cell of a rectangle.

use super::{Pos, Rect};
use crate::wire::{Malformed, Reader, Wire, Writer, charge_memory, malformed};
use std::ops;

/// A value for each cell of a rectangle. Indexing by a [`Pos`] outside it panics;
/// [`get`](Self::get) does not.
///
/// ```
/// use shiver_sdk::{Grid, Pos, Rect};
///
/// let mut lit = Grid::filled(Rect::new(0, 0, 3, 2), false);
/// lit[Pos::new(2, 1)] = true;
/// assert_eq!(lit.get(Pos::new(2, 1)), Some(&true));
/// assert_eq!(lit.get(Pos::new(3, 1)), None);
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Grid<T> {
    bounds: Rect,
    values: Vec<T>,
}

impl<T> Grid<T> {
    /// A grid with `value` in every cell.
    pub fn filled(bounds: Rect, value: T) -> Self
    where
        T: Clone,
    {
        Self { bounds, values: vec![value; bounds.area()] }
    }

    /// Makes a grid by calling `value` for each cell, in reading order.
    pub fn from_fn(bounds: Rect, mut value: impl FnMut(Pos) -> T) -> Self {
        let mut values = Vec::with_capacity(bounds.area());
        for y in bounds.y..bounds.y + bounds.height {
            values.extend((bounds.x..bounds.x + bounds.width).map(|x| value(Pos::new(x, y))));
        }
        Self { bounds, values }
    }

    /// Makes a grid from `values` in reading order. Returns `None` unless there is exactly one
    /// value for each cell.
    pub fn from_values(bounds: Rect, values: Vec<T>) -> Option<Self> {
        if values.len() != bounds.area() {
            return None;
        }
        Some(Self { bounds, values })
    }

    /// The rectangle it covers.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// The value at `pos`, or `None` if `pos` is outside the grid.
    #[inline]
    pub fn get(&self, pos: Pos) -> Option<&T> {
        self.values.get(self.index_of(pos)?)
    }

    /// A mutable reference to the value at `pos`, or `None` if `pos` is outside the grid.
    #[inline]
    pub fn get_mut(&mut self, pos: Pos) -> Option<&mut T> {
        let index = self.index_of(pos)?;
        self.values.get_mut(index)
    }

    /// All values in reading order.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// Consumes the grid, and returns all its values in reading order.
    pub fn into_values(self) -> Vec<T> {
        self.values
    }

    /// Each cell and its value, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Pos, &T)> {
        self.bounds.cells().zip(&self.values)
    }

    /// The index in `values` of the cell `pos`, if that is inside the grid.
    #[inline]
    fn index_of(&self, pos: Pos) -> Option<usize> {
        let Rect { x, y, width, height } = self.bounds;
        // A negative offset wraps round to a huge one, so one comparison checks both ends.
        let column = pos.x.wrapping_sub(x) as u32;
        let row = pos.y.wrapping_sub(y) as u32;
        if column < width as u32 && row < height as u32 {
            Some(row as usize * width as usize + column as usize)
        } else {
            None
        }
    }
}

#[cold]
#[track_caller]
fn panic_outside_grid(pos: Pos, bounds: Rect) -> ! {
    let Rect { x, y, width, height } = bounds;
    panic!("{pos} is outside the {width} × {height} grid at ({x}, {y})")
}

impl<T> ops::Index<Pos> for Grid<T> {
    type Output = T;

    #[inline]
    #[track_caller]
    fn index(&self, pos: Pos) -> &T {
        let Some(value) = self.get(pos) else { panic_outside_grid(pos, self.bounds) };
        value
    }
}

impl<T> ops::IndexMut<Pos> for Grid<T> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, pos: Pos) -> &mut T {
        let bounds = self.bounds;
        let Some(value) = self.get_mut(pos) else { panic_outside_grid(pos, bounds) };
        value
    }
}

/// A grid is encoded as its bounds, then a list of runs of equal values. Each run is a length and
/// a value.
impl<T: Wire + Copy + PartialEq> Wire for Grid<T> {
    fn put(&self, out: &mut Writer) {
        let runs = self.values.chunk_by(|a, b| a == b).map(|run| (run.len() as u32, run[0]));
        self.bounds.put(out);
        runs.collect::<Vec<_>>().put(out);
    }

    fn take(input: &mut Reader) -> Result<Self, Malformed> {
        let bounds = Rect::take(input)?;
        let runs = Vec::<(u32, T)>::take(input)?;
        let cell_count: u64 = runs.iter().map(|&(length, _)| u64::from(length)).sum();
        if cell_count != bounds.area() as u64 {
            return Err(malformed("a grid's cells do not fill its area"));
        }
        charge_memory::<T>(bounds.area())?;
        let mut values = Vec::with_capacity(bounds.area());
        for (length, value) in runs {
            values.resize(values.len() + length as usize, value);
        }
        Ok(Self { bounds, values })
    }
}
