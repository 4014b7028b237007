//! Rectangles, and a value for each cell of one.

use super::Pos;
use crate::wire::{Malformed, Reader, Wire, Writer};
use serde::{Deserialize, Serialize};
use std::ops;

/// A rectangle of cells.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Rect {
    /// The leftmost column.
    pub x: i32,
    /// The top row.
    pub y: i32,
    /// How many columns.
    pub width: i32,
    /// How many rows.
    pub height: i32,
}

impl Rect {
    /// The rectangle whose top left cell is (`x`, `y`).
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width, height }
    }

    /// The square of cells at most `radius` steps from `centre`.
    pub const fn around(centre: Pos, radius: i32) -> Self {
        Self::new(centre.x, centre.y, 1, 1).grown(radius)
    }

    /// This rectangle with `margin` more cells on every side, or fewer if it is negative.
    pub const fn grown(self, margin: i32) -> Self {
        let (width, height) = (self.width + 2 * margin, self.height + 2 * margin);
        Self::new(self.x - margin, self.y - margin, width, height)
    }

    /// The middle cell.
    pub const fn centre(self) -> Pos {
        Pos::new(self.x + self.width / 2, self.y + self.height / 2)
    }

    /// How many cells it holds.
    pub fn area(self) -> usize {
        self.width.max(0) as usize * self.height.max(0) as usize
    }

    /// Whether `pos` is one of its cells.
    #[inline]
    pub fn contains(self, pos: Pos) -> bool {
        (self.x..self.x + self.width).contains(&pos.x)
            && (self.y..self.y + self.height).contains(&pos.y)
    }

    /// The cells that are in both rectangles.
    pub fn intersection(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let right = (self.x + self.width).min(other.x + other.width);
        let bottom = (self.y + self.height).min(other.y + other.height);
        Self::new(x, y, (right - x).max(0), (bottom - y).max(0))
    }

    /// Whether the rectangles share a cell.
    pub fn overlaps(self, other: Self) -> bool {
        self.intersection(other).area() > 0
    }

    /// Its cells in reading order.
    pub fn cells(self) -> impl Iterator<Item = Pos> + Clone {
        (self.y..self.y + self.height)
            .flat_map(move |y| (self.x..self.x + self.width).map(move |x| Pos::new(x, y)))
    }
}

impl Wire for Rect {
    fn put(&self, out: &mut Writer) {
        (Pos::new(self.x, self.y), (self.width, self.height)).put(out);
    }

    fn take(input: &mut Reader) -> Result<Self, Malformed> {
        match Wire::take(input)? {
            (Pos { x, y }, (width @ 0..=1024, height @ 0..=1024)) => {
                Ok(Self { x, y, width, height })
            }
            _ => Err(Malformed("an area is not within the limit of 1024 × 1024")),
        }
    }
}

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

    /// A grid with what `value` gives for each cell.
    pub fn from_fn(bounds: Rect, mut value: impl FnMut(Pos) -> T) -> Self {
        let mut values = Vec::with_capacity(bounds.area());
        for y in bounds.y..bounds.y + bounds.height {
            values.extend((bounds.x..bounds.x + bounds.width).map(|x| value(Pos::new(x, y))));
        }
        Self { bounds, values }
    }

    /// A grid of `values` in reading order, if there is one for each cell.
    pub fn from_values(bounds: Rect, values: Vec<T>) -> Option<Self> {
        (values.len() == bounds.area()).then_some(Self { bounds, values })
    }

    /// The rectangle it covers.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// The value at `pos`, if that is inside.
    #[inline]
    pub fn get(&self, pos: Pos) -> Option<&T> {
        self.values.get(self.place(pos)?)
    }

    /// The value at `pos`, to change, if that is inside.
    #[inline]
    pub fn get_mut(&mut self, pos: Pos) -> Option<&mut T> {
        let place = self.place(pos)?;
        self.values.get_mut(place)
    }

    /// All values in reading order.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// All values in reading order, by value.
    pub fn into_values(self) -> Vec<T> {
        self.values
    }

    /// Each cell and its value, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Pos, &T)> {
        self.bounds.cells().zip(&self.values)
    }

    #[inline]
    fn place(&self, pos: Pos) -> Option<usize> {
        let Rect { x, y, width, height } = self.bounds;
        let (column, row) = (pos.x.wrapping_sub(x) as u32, pos.y.wrapping_sub(y) as u32);
        (column < width as u32 && row < height as u32)
            .then(|| row as usize * width as usize + column as usize)
    }
}

#[cold]
#[track_caller]
fn outside(pos: Pos, bounds: Rect) -> ! {
    let Rect { x, y, width, height } = bounds;
    panic!("{pos} is outside the {width} × {height} grid at ({x}, {y})")
}

impl<T> ops::Index<Pos> for Grid<T> {
    type Output = T;

    #[inline]
    #[track_caller]
    fn index(&self, pos: Pos) -> &T {
        let Some(value) = self.get(pos) else { outside(pos, self.bounds) };
        value
    }
}

impl<T> ops::IndexMut<Pos> for Grid<T> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, pos: Pos) -> &mut T {
        let bounds = self.bounds;
        let Some(value) = self.get_mut(pos) else { outside(pos, bounds) };
        value
    }
}

/// A grid travels as runs of equal values: its bounds, then a list of (length, value).
impl<T: Wire + Copy + PartialEq> Wire for Grid<T> {
    fn put(&self, out: &mut Writer) {
        let runs = self.values.chunk_by(|a, b| a == b).map(|run| (run.len() as u32, run[0]));
        (self.bounds, runs.collect::<Vec<_>>()).put(out);
    }

    fn take(input: &mut Reader) -> Result<Self, Malformed> {
        let (bounds, runs): (Rect, Vec<(u32, T)>) = Wire::take(input)?;
        if runs.iter().map(|&(length, _)| u64::from(length)).sum::<u64>() != bounds.area() as u64 {
            return Err(Malformed("a grid's cells do not fill its area"));
        }
        crate::wire::allot::<T>(bounds.area())?;
        let mut values = Vec::with_capacity(bounds.area());
        for (length, value) in runs {
            values.resize(values.len() + length as usize, value);
        }
        Ok(Self { bounds, values })
    }
}
