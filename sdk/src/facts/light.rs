//! Works out how lit each cell of a dark level is.

use super::Facts;
use crate::geometry::{field_of_view, in_line_of_sight};
use crate::{Grid, Pos, Rect};

/// How lit a light's own cell is, and every cell of a level that is not dark.
pub const FULL_LIGHT: u8 = 100;

/// Something that shines.
#[derive(Debug, Clone, Copy)]
pub struct Light {
    /// Where it is.
    pub pos: Pos,
    /// It lights the cells that it could see within this range.
    pub radius: i32,
}

impl Light {
    /// How brightly it lights `pos`, which is in its range. The result is at least 1.
    fn brightness_at(self, pos: Pos) -> u8 {
        let limit = self.radius * self.radius + 1;
        let left = limit - self.pos.distance_squared(pos);
        (left * i32::from(FULL_LIGHT) / limit).max(1) as u8
    }
}

/// How lit one cell is. The brightest light decides.
pub fn light_at(facts: &impl Facts, pos: Pos) -> u8 {
    if !facts.is_dark() {
        return FULL_LIGHT;
    }
    let mut brightest = 0;
    if facts.bounds().contains(pos) {
        for light in facts.lights_near(Rect::around(pos, 0)) {
            if light.pos.within(pos, light.radius)
                && light.brightness_at(pos) > brightest
                && in_line_of_sight(light.pos, pos, |pos| facts.opaque(pos))
            {
                brightest = light.brightness_at(pos);
            }
        }
    }
    brightest
}

/// What [`light_at`] gives for each cell of `area` on a dark level, worked out together.
pub fn light_in(facts: &impl Facts, area: Rect) -> Grid<u8> {
    let mut levels = Grid::filled(area, 0);
    for light in facts.lights_near(area) {
        if !Rect::around(light.pos, light.radius).overlaps(area) {
            continue;
        }
        let brighten = |pos| {
            if let Some(level) = levels.get_mut(pos) {
                *level = light.brightness_at(pos).max(*level);
            }
        };
        field_of_view(light.pos, light.radius, |pos| facts.opaque(pos), brighten);
    }
    levels
}
