//! Cells and the eight directions between them.

use crate::wire::{IS_GUEST, Malformed, Reader, Wire, Writer, malformed};
use serde::{Deserialize, Serialize};
use std::cmp::Ordering;
use std::{fmt, ops};

/// How far from the origin a decoded position may be on each axis. The limit keeps every sum and
/// square of two positions inside an `i32`.
pub(super) const MAX_COORDINATE: i32 = 8192;

/// The position of a cell. `x` counts from the left and `y` from the top, both from 0. Positions
/// sort in reading order: by row, and then by column.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Pos {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Pos {
    /// The cell in column `x` of row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The cell `dx` to the right and `dy` down.
    pub const fn offset(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x + dx, self.y + dy)
    }

    /// How many steps away `other` is on open ground, where a diagonal step counts as one.
    #[inline]
    pub fn distance(self, other: Self) -> i32 {
        (self.x - other.x).abs().max((self.y - other.y).abs())
    }

    /// The square of the straight-line distance to `other`, `dx² + dy²`. Sight and ranges are
    /// measured by it.
    #[inline]
    pub fn distance_squared(self, other: Self) -> i32 {
        (self.x - other.x).pow(2) + (self.y - other.y).pow(2)
    }

    /// Whether `other` is at most `range` away in a straight line: `dx² + dy² ≤ range²`.
    #[inline]
    pub fn within(self, other: Self, range: i32) -> bool {
        self.distance_squared(other) <= range.saturating_mul(range)
    }

    /// The eight cells around this one, in the order of [`Dir::ALL`].
    pub fn neighbours(self) -> [Self; 8] {
        Dir::ALL.map(|dir| self + dir)
    }

    /// The direction towards `other`, or `None` if that is this cell. It is diagonal unless the two
    /// cells share a row or a column.
    pub fn direction_to(self, other: Self) -> Option<Dir> {
        let signs = ((other.x - self.x).signum(), (other.y - self.y).signum());
        Dir::ALL.into_iter().find(|dir| dir.delta() == signs)
    }
}

impl Ord for Pos {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.y, self.x).cmp(&(other.y, other.x))
    }
}

impl PartialOrd for Pos {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl ops::Add<Dir> for Pos {
    type Output = Self;

    #[inline]
    fn add(self, dir: Dir) -> Self {
        let (dx, dy) = dir.delta();
        self.offset(dx, dy)
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

impl Wire for Pos {
    fn put(&self, out: &mut Writer) {
        self.x.put(out);
        self.y.put(out);
    }

    fn take(input: &mut Reader) -> Result<Self, Malformed> {
        let x = i32::take(input)?;
        let y = i32::take(input)?;
        let allowed = -MAX_COORDINATE..=MAX_COORDINATE;
        if !IS_GUEST && (!allowed.contains(&x) || !allowed.contains(&y)) {
            return Err(malformed("a position is beyond ±8192"));
        }
        Ok(Self { x, y })
    }
}

/// One of the eight ways to step. North is up.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub enum Dir {
    /// Up.
    #[default]
    North,
    /// Right.
    East,
    /// Down.
    South,
    /// Left.
    West,
    /// Up and right.
    NorthEast,
    /// Down and right.
    SouthEast,
    /// Down and left.
    SouthWest,
    /// Up and left.
    NorthWest,
}

impl Dir {
    /// The four straight directions, clockwise from north.
    pub const STRAIGHT: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// The straight directions, then the diagonals. Ties are broken in this order.
    pub const ALL: [Self; 8] = [
        Self::North,
        Self::East,
        Self::South,
        Self::West,
        Self::NorthEast,
        Self::SouthEast,
        Self::SouthWest,
        Self::NorthWest,
    ];

    /// What one step adds to `x` and `y`.
    #[inline]
    pub const fn delta(self) -> (i32, i32) {
        const DELTAS: [(i32, i32); 8] =
            [(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)];
        DELTAS[self as usize]
    }

    /// Whether a step changes both `x` and `y`.
    pub const fn is_diagonal(self) -> bool {
        // The four straight directions are declared first.
        self as u8 >= 4
    }

    /// The direction that undoes a step in this one.
    pub const fn opposite(self) -> Self {
        // Each group of four runs clockwise, so opposites are two apart within their group.
        Self::ALL[self as usize ^ 2]
    }
}

impl Wire for Dir {
    fn put(&self, out: &mut Writer) {
        (*self as u8).put(out);
    }

    fn take(input: &mut Reader) -> Result<Self, Malformed> {
        let index = usize::from(u8::take(input)?);
        Self::ALL.get(index).copied().ok_or_else(|| malformed("a direction is not 0 to 7"))
    }
}
