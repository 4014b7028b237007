//! How a level's light and shade colour what is seen and what is remembered.

use crate::content::{BuiltinStat, Color};
use crate::scene::Style;
use crate::world::World;
use shiver_sdk::Pos;

const NIGHT: Color = Color::hex(0x10_1428);
const BLACK: Color = Color::hex(0);

/// `percent` of the way from one colour to another.
pub fn blend(from: Color, to: Color, percent: u32) -> Color {
    let mix =
        |a: u8, b: u8| ((u32::from(a) * (100 - percent) + u32::from(b) * percent) / 100) as u8;
    Color(mix(from.0, to.0), mix(from.1, to.1), mix(from.2, to.2))
}

pub struct Light {
    color: Option<Color>,
    shade: Color,
    source: Pos,
    range: i32,
}

impl Light {
    pub fn of(world: &World) -> Self {
        let (def, player) = (world.defs.levels.get_even_if_absent(&world.here.id), world.player());
        Self {
            color: def.and_then(|def| def.light),
            shade: def.and_then(|def| def.shade).unwrap_or(NIGHT),
            source: player.pos,
            range: player.number(BuiltinStat::Sight),
        }
    }

    /// It fades in three bands, not smoothly, so that a step redraws few cells.
    pub fn on_seen(&self, pos: Pos, style: Style) -> Style {
        let Some(light) = self.color else { return style };
        let (ink, ground) = (style.color.unwrap_or_default(), style.background.unwrap_or(BLACK));
        let (color, background) =
            match self.source.distance_squared(pos) * 100 / self.range.pow(2).max(1) {
                ..=15 => (blend(ink, light, 25), blend(ground, light, 14)),
                16..=55 => (ink, blend(ground, light, 8)),
                _ => (blend(ink, self.shade, 22), blend(ground, light, 4)),
            };
        Style { color: Some(color), background: Some(background), ..style }
    }

    pub fn on_remembered(&self, style: Style) -> Style {
        let dim = |color: Option<Color>| color.map(|color| blend(color, self.shade, 55));
        Style {
            color: dim(style.color),
            background: dim(style.background),
            is_faint: true,
            ..Style::PLAIN
        }
    }
}
