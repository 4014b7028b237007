//! Smooth random numbers over a map, for shaping coasts, lakes and woods.

use shiver_sdk::prelude::*;

/// Noise from 0 to 100, whose hills are about `size` rows high and twice as many columns wide.
///
/// It rolls a number for each point of a coarse grid, and gives each cell a blend of the four
/// points around it.
pub fn smooth_noise(bounds: Rect, size: i32, dice: &Dice) -> Grid<i32> {
    let width = 2 * size;
    let height = size;
    let coarse_bounds = Rect::new(0, 0, bounds.width / width + 2, bounds.height / height + 2);
    let coarse = Grid::from_fn(coarse_bounds, |_| dice.roll(0..=100));
    Grid::from_fn(bounds, |pos| {
        let corner = Pos::new(pos.x / width, pos.y / height);
        let across = pos.x % width;
        let down = pos.y % height;
        let blend_row =
            |left: Pos| coarse[left] * (width - across) + coarse[left.offset(1, 0)] * across;
        let top = blend_row(corner);
        let bottom = blend_row(corner.offset(0, 1));
        (top * (height - down) + bottom * down) / (width * height)
    })
}
