//! Turns colours that were chosen for a dark background into ones for a light one.

use crate::content::Color;
use crate::scene::{Background, Style};

/// The brightest that text may be, on a scale on which white is 1. Against white, these give contrasts
/// of about 5 and 3 to 1.
const MAX_LUMINANCE: f32 = 0.15;
const MAX_FAINT_LUMINANCE: f32 = 0.28;
/// The darkest that the colour behind a glyph may be.
const MIN_BACKGROUND_LUMINANCE: f32 = 0.6;

/// What `COLORFGBG` says, which ends in the number of the background's colour.
pub fn background_from_environment() -> Background {
    let colors = std::env::var("COLORFGBG").unwrap_or_default();
    match colors.rsplit(';').next().and_then(|number| number.parse::<u8>().ok()) {
        Some(7 | 9..=15) => Background::Light,
        _ => Background::Dark,
    }
}

/// Which sort of background one of this colour is.
pub fn background_of_color(color: Color) -> Background {
    if luminance(color) > MAX_FAINT_LUMINANCE { Background::Light } else { Background::Dark }
}

/// Each colour keeps its hue, and is as dark as it was light.
pub fn for_light_background(style: Style) -> Style {
    let limit = if style.is_faint { MAX_FAINT_LUMINANCE } else { MAX_LUMINANCE };
    let color = style.color.map(|color| {
        let mut color = with_opposite_lightness(color);
        while luminance(color) > limit {
            color = each_channel(color, |value| value - value.div_ceil(16));
        }
        color
    });
    let background = style.background.map(|color| {
        let mut color = with_opposite_lightness(color);
        while luminance(color) < MIN_BACKGROUND_LUMINANCE {
            color = each_channel(color, |value| value + (255 - value).div_ceil(16));
        }
        color
    });
    Style { color, background, ..style }
}

fn with_opposite_lightness(color: Color) -> Color {
    let weakest = color.red.min(color.green).min(color.blue);
    let strongest = color.red.max(color.green).max(color.blue);
    each_channel(color, |value| (value - weakest) + (255 - strongest))
}

fn each_channel(color: Color, change: impl Fn(u8) -> u8) -> Color {
    Color { red: change(color.red), green: change(color.green), blue: change(color.blue) }
}

/// How bright a colour looks, from 0 to 1.
fn luminance(color: Color) -> f32 {
    let linear = |value: u8| (f32::from(value) / 255.0).powf(2.2);
    0.2126 * linear(color.red) + 0.7152 * linear(color.green) + 0.0722 * linear(color.blue)
}
