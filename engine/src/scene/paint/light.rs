//! How a level's light and shade colour what is seen and what is remembered.

use crate::content::{BuiltinStat, Color, Floor};
use crate::scene::layout::FrontEnd;
use crate::scene::text::Style;
use crate::world::World;
use shiver_sdk::facts::{Facts, light_in};
use shiver_sdk::{Grid, Pos, Rect};

pub const BLACK: Color = Color::hex(0);
const DEFAULT_SHADE: Color = Color::hex(0x10_1428);
/// The colour of the light on a dark level that names none.
const FLAME: Color = Color::hex(0xff_c878);
/// How far out each of the two brighter bands of a light reaches.
const INNER_BAND_PERCENT: i32 = 15;
const MIDDLE_BAND_PERCENT: i32 = 55;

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

/// The light around the player, or the lights of a dark level.
pub struct Light {
    /// Without one, what is seen keeps its own colours.
    color: Option<Color>,
    shade: Color,
    centre: Pos,
    radius: i32,
    /// How lit each cell in view is, if the level is dark.
    brightness: Option<Grid<u8>>,
    /// Whether the light around the player is the same at every distance. It is in a terminal, to
    /// which a light that faded would send far more bytes for each step.
    is_even: bool,
}

impl Light {
    pub fn of(world: &World, view: Rect, front_end: FrontEnd) -> Self {
        let level = world.defs.levels.get_even_if_absent(Floor::of(&world.here.id).definition);
        let view = view.intersection(world.bounds());
        let player = world.player();
        Self {
            color: level.and_then(|def| def.light).or(world.is_dark().then_some(FLAME)),
            brightness: world.is_dark().then(|| light_in(world, view)),
            shade: level.and_then(|def| def.shade).unwrap_or(DEFAULT_SHADE),
            centre: player.pos,
            radius: player.builtin_stat(BuiltinStat::Sight),
            is_even: front_end == FrontEnd::Terminal,
        }
    }

    /// Whether no light falls on `pos`, although it may be seen.
    pub fn is_unlit(&self, pos: Pos) -> bool {
        self.brightness.as_ref().is_some_and(|brightness| brightness.get(pos) == Some(&0))
    }

    /// The light fades in three bands and not smoothly, so that a step redraws few cells.
    pub fn seen_style(&self, pos: Pos, style: Style) -> Style {
        let Some(light) = self.color else { return style };
        let mut color = style.color.unwrap_or_default();
        let mut background = style.background.unwrap_or(BLACK);

        // This compares the squares of the distance and the radius, as a dark level's light does.
        let percent_out = match &self.brightness {
            Some(brightness) => 100 - i32::from(brightness.get(pos).copied().unwrap_or(0)),
            None if self.is_even => MIDDLE_BAND_PERCENT,
            None => self.centre.distance_squared(pos) * 100 / self.radius.pow(2).max(1),
        };
        if self.is_unlit(pos) {
            return Style { color: Some(blend(color, self.shade, 35)), ..style };
        }
        if percent_out <= INNER_BAND_PERCENT {
            color = blend(color, light, 25);
            background = blend(background, light, 14);
        } else if percent_out <= MIDDLE_BAND_PERCENT {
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
