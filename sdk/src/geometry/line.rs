//! Straight lines between cells, which agree with the field of view.

use super::Pos;

/// The cells after `from` up to `to`. Where the line runs exactly between two cells, `lean`
/// (0 or 1) picks the side.
fn leaning(from: Pos, to: Pos, lean: i32) -> impl Iterator<Item = Pos> {
    let length = from.distance(to);
    let along =
        move |delta: i32, step: i32| (2 * delta * step + length - lean).div_euclid(2 * length);
    (1..=length)
        .map(move |step| from.offset(along(to.x - from.x, step), along(to.y - from.y, step)))
}

fn clear_lean(from: Pos, to: Pos, blocked: impl Fn(Pos) -> bool) -> Option<i32> {
    (0..2).find(|&lean| leaning(from, to, lean).all(|pos| pos == to || !blocked(pos)))
}

/// Whether nothing opaque lies between two cells. For open cells this is exactly what
/// [`field_of_view`](super::field_of_view) gives, at the cost of one line.
pub fn in_line_of_sight(from: Pos, to: Pos, opaque: impl Fn(Pos) -> bool) -> bool {
    clear_lean(from, to, opaque).is_some()
}

/// The cells after `from`, up to and including `to`. Where two lines are equally straight, it is
/// one that nothing `blocked` lies on, if there is such a one.
///
/// ```
/// use shiver_sdk::{Pos, geometry::line};
///
/// let cells = line(Pos::new(0, 0), Pos::new(2, 1), |pos| pos == Pos::new(1, 1));
/// assert_eq!(cells, [Pos::new(1, 0), Pos::new(2, 1)]);
/// ```
pub fn line(from: Pos, to: Pos, blocked: impl Fn(Pos) -> bool) -> Vec<Pos> {
    leaning(from, to, clear_lean(from, to, blocked).unwrap_or(0)).collect()
}
