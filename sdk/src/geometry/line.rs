//! Straight lines between cells, which agree with the field of view.

use super::Pos;

/// The cells after `from`, up to and including `to`. Where the line runs exactly between two cells,
/// `bias` picks one: 0 rounds the coordinate up, and 1 rounds it down.
fn line_with_bias(from: Pos, to: Pos, bias: i32) -> impl Iterator<Item = Pos> {
    let length = from.distance(to);
    // This is `delta * step / length`, rounded to the nearest whole number.
    let offset =
        move |delta: i32, step: i32| (2 * delta * step + length - bias).div_euclid(2 * length);
    (1..=length)
        .map(move |step| from.offset(offset(to.x - from.x, step), offset(to.y - from.y, step)))
}

/// The first bias whose line has no `blocked` cell before `to`.
fn find_clear_bias(from: Pos, to: Pos, blocked: impl Fn(Pos) -> bool) -> Option<i32> {
    (0..2).find(|&bias| line_with_bias(from, to, bias).all(|pos| pos == to || !blocked(pos)))
}

/// Whether nothing opaque lies between two cells. For open cells this is exactly what
/// [`field_of_view`](super::field_of_view) gives, at the cost of one line.
pub fn in_line_of_sight(from: Pos, to: Pos, opaque: impl Fn(Pos) -> bool) -> bool {
    find_clear_bias(from, to, opaque).is_some()
}

/// The cells after `from`, up to and including `to`. Where two lines are equally straight, this
/// prefers one that crosses no `blocked` cell.
///
/// ```
/// use shiver_sdk::{Pos, geometry::line};
///
/// let cells = line(Pos::new(0, 0), Pos::new(2, 1), |pos| pos == Pos::new(1, 1));
/// assert_eq!(cells, [Pos::new(1, 0), Pos::new(2, 1)]);
/// ```
pub fn line(from: Pos, to: Pos, blocked: impl Fn(Pos) -> bool) -> Vec<Pos> {
    let bias = find_clear_bias(from, to, blocked).unwrap_or(0);
    line_with_bias(from, to, bias).collect()
}
