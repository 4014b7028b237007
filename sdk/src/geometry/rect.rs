//! Rectangles of cells.

use super::Pos;
use crate::wire::{Malformed, Reader, Wire, Writer, malformed};
use serde::{Deserialize, Serialize};

/// The largest width or height that a decoded rectangle may have.
const MAX_SIDE: i32 = 1024;

/// A rectangle of cells.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Rect {
    /// The leftmost column.
    pub x: i32,
    /// The top row.
    pub y: i32,
    /// The number of columns.
    pub width: i32,
    /// The number of rows.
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
        let width = self.width + 2 * margin;
        let height = self.height + 2 * margin;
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
        let x = self.x.max(other.x);
        let y = self.y.max(other.y);
        let right = (self.x + self.width).min(other.x + other.width);
        let bottom = (self.y + self.height).min(other.y + other.height);
        Self::new(x, y, (right - x).max(0), (bottom - y).max(0))
    }

    /// Whether the rectangles share a cell.
    pub fn overlaps(self, other: Self) -> bool {
        self.intersection(other).area() > 0
    }

    /// Its cells in reading order: row by row from the top, and each row from left to right.
    pub fn cells(self) -> impl Iterator<Item = Pos> + Clone {
        (self.y..self.y + self.height)
            .flat_map(move |y| (self.x..self.x + self.width).map(move |x| Pos::new(x, y)))
    }
}

impl Wire for Rect {
    fn put(&self, out: &mut Writer) {
        Pos::new(self.x, self.y).put(out);
        self.width.put(out);
        self.height.put(out);
    }

    fn take(input: &mut Reader) -> Result<Self, Malformed> {
        let Pos { x, y } = Pos::take(input)?;
        let width = i32::take(input)?;
        let height = i32::take(input)?;
        if !(0..=MAX_SIDE).contains(&width) || !(0..=MAX_SIDE).contains(&height) {
            return Err(malformed("an area is not within the limit of 1024 × 1024"));
        }
        Ok(Self { x, y, width, height })
    }
}
