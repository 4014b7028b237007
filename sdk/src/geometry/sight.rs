//! Computes a field of view by symmetric shadowcasting, the method described by Albert Ford.

use super::pos::MAX_COORDINATE;
use super::{Dir, Pos};

/// A slope as an exact fraction of columns over rows; `run` is positive.
#[derive(Clone, Copy)]
struct Slope {
    rise: i32,
    run: i32,
}

/// The part of one row that light reaches, between two slopes.
struct Beam {
    /// How many rows from the origin it is.
    depth: i32,
    from: Slope,
    to: Slope,
}

impl Beam {
    /// The columns it covers. A cell that it only grazes is left out.
    #[inline]
    fn columns(&self) -> std::ops::RangeInclusive<i32> {
        let nearest = |rise: i32, run: i32| (2 * self.depth * rise + run).div_euclid(2 * run);
        nearest(self.from.rise, self.from.run)..=-nearest(-self.to.rise, self.to.run)
    }

    /// Whether the centre of the cell in `column` is lit. An open cell is seen only if it is, which
    /// makes sight symmetric.
    #[inline]
    fn covers_centre(&self, column: i32) -> bool {
        column * self.from.run >= self.depth * self.from.rise
            && column * self.to.run <= self.depth * self.to.rise
    }

    /// The slope that touches the near side of the cell in `column`.
    fn edge(&self, column: i32) -> Slope {
        Slope { rise: 2 * column - 1, run: 2 * self.depth }
    }
}

/// Calls `reveal` for each cell seen from `origin` with `dx² + dy² ≤ range²`, some of them twice.
///
/// Opaque cells are revealed too. If one open cell sees another, that one sees it back.
/// `opaque` should be true outside the map; `range` is taken as 8192 at most.
///
/// ```
/// use shiver_sdk::{Pos, geometry::field_of_view};
///
/// let pillar = Pos::new(2, 0);
/// let mut seen = Vec::new();
/// field_of_view(Pos::new(0, 0), 5, |pos| pos == pillar, |pos| seen.push(pos));
/// assert!(seen.contains(&pillar) && !seen.contains(&Pos::new(3, 0)));
/// ```
pub fn field_of_view(
    origin: Pos,
    range: i32,
    opaque: impl Fn(Pos) -> bool,
    mut reveal: impl FnMut(Pos),
) {
    reveal(origin);
    let range = range.min(MAX_COORDINATE);
    let mut beams = Vec::new();
    // Each straight direction is the middle of one quadrant, which is scanned row by row.
    for quadrant in Dir::STRAIGHT {
        let (out_x, out_y) = quadrant.delta();
        let from = Slope { rise: -1, run: 1 };
        let to = Slope { rise: 1, run: 1 };
        beams.push(Beam { depth: 1, from, to });
        while let Some(mut beam) = beams.pop() {
            let depth = beam.depth;
            if depth > range {
                continue;
            }
            let mut last_was_opaque = None;
            for column in beam.columns() {
                let pos =
                    origin.offset(depth * out_x + column * out_y, depth * out_y + column * out_x);
                let is_opaque = opaque(pos);
                if (is_opaque || beam.covers_centre(column)) && origin.within(pos, range) {
                    reveal(pos);
                }
                match (last_was_opaque, is_opaque) {
                    // A wall has ended, so the light starts again here.
                    (Some(true), false) => beam.from = beam.edge(column),
                    // A wall has begun, so the light up to here goes on to the next row.
                    (Some(false), true) => {
                        beams.push(Beam { depth: depth + 1, to: beam.edge(column), ..beam });
                    }
                    _ => {}
                }
                last_was_opaque = Some(is_opaque);
            }
            if last_was_opaque == Some(false) {
                beams.push(Beam { depth: depth + 1, ..beam });
            }
        }
    }
}
