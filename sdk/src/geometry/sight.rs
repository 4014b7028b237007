//! Symmetric shadowcasting, the method described by Albert Ford.

use super::Pos;

/// A slope as an exact fraction of columns over rows; `run` is positive.
#[derive(Clone, Copy)]
struct Slope {
    rise: i32,
    run: i32,
}

/// The part of one row that light reaches, between two slopes.
struct Beam {
    depth: i32,
    from: Slope,
    to: Slope,
}

impl Beam {
    /// The columns it covers. A cell that it only grazes is left out.
    fn columns(&self) -> std::ops::RangeInclusive<i32> {
        let nearest = |rise: i32, run: i32| (2 * self.depth * rise + run).div_euclid(2 * run);
        nearest(self.from.rise, self.from.run)..=-nearest(-self.to.rise, self.to.run)
    }

    fn holds_centre(&self, column: i32) -> bool {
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
    let range = range.min(8192);
    let mut beams = Vec::new();
    for (out_x, out_y) in [(0, -1), (1, 0), (0, 1), (-1, 0)] {
        let (from, to) = (Slope { rise: -1, run: 1 }, Slope { rise: 1, run: 1 });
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
                if (is_opaque || beam.holds_centre(column)) && origin.within(pos, range) {
                    reveal(pos);
                }
                match (last_was_opaque, is_opaque) {
                    (Some(true), false) => beam.from = beam.edge(column),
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
