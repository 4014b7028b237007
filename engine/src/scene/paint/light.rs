//! How a level's light and shade colour what is seen and what is remembered.

use crate::content::{BuiltinStat, Color};
use crate::scene::text::Style;
use crate::world::World;
use shiver_sdk::Pos;

pub const BLACK: Color = Color::hex(0);
const DEFAULT_SHADE: Color = Color::hex(0x10_1428);

/// The colour that is `percent` of the way from one colour to another.
pub fn blend(from: Color, to: Color, percent: u32) -> Color {
    let mix =
        |a: u8, b: u8| ((u32::from(a) * (100 - percent) + u32::from(b) * percent) / 100) as u8;
    Color {
        red: mix(from.red, to.red),
        green: mix(from.green, to.green),
        blue: mix(from.blue, to.blue),
    }
}

/// The light around the player.
pub struct Light {
    /// Without one, what is seen keeps its own colours.
    color: Option<Color>,
    shade: Color,
    centre: Pos,
    radius: i32,
}

impl Light {
    pub fn of(world: &World) -> Self {
        let level = world.defs.levels.get_even_if_absent(&world.here.id);
        let player = world.player();
        Self {
            color: level.and_then(|def| def.light),
            shade: level.and_then(|def| def.shade).unwrap_or(DEFAULT_SHADE),
            centre: player.pos,
            radius: player.builtin_stat(BuiltinStat::Sight),
        }
    }

    /// The light fades in three bands and not smoothly, so that a step redraws few cells.
    pub fn seen_style(&self, pos: Pos, style: Style) -> Style {
        let Some(light) = self.color else { return style };
        let mut color = style.color.unwrap_or_default();
        let mut background = style.background.unwrap_or(BLACK);

        // This compares the squares of the distance and the radius.
        let percent_out = self.centre.distance_squared(pos) * 100 / self.radius.pow(2).max(1);
        if percent_out <= 15 {
            color = blend(color, light, 25);
            background = blend(background, light, 14);
        } else if percent_out <= 55 {
            background = blend(background, light, 8);
        } else {
            color = blend(color, self.shade, 22);
            background = blend(background, light, 4);
        }
        Style { color: Some(color), background: Some(background), ..style }
    }

    pub fn remembered_style(&self, style: Style) -> Style {
        let dim = |color| blend(color, self.shade, 55);
        Style {
            color: style.color.map(dim),
            background: style.background.map(dim),
            is_faint: true,
            ..Style::PLAIN
        }
    }
}
