//! A scene's styles in as many colours as the terminal has.

use crate::content::Color;
use crate::scene::Style;
use ratatui::style::{self, Color as Ink, Modifier};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Depth {
    None,
    Sixteen,
    Indexed,
    True,
}

impl Depth {
    pub fn detect() -> Self {
        let says = |name| std::env::var(name).unwrap_or_default();
        match (says("NO_COLOR").is_empty(), &*says("COLORTERM")) {
            (false, _) => Self::None,
            (_, "truecolor" | "24bit") => Self::True,
            _ if cfg!(windows) => Self::True,
            _ if says("TERM").contains("256") => Self::Indexed,
            _ => Self::Sixteen,
        }
    }

    pub fn style(self, style: Style) -> style::Style {
        let mut drawn = style::Style::new();
        (drawn.fg, drawn.bg) = match self {
            Self::None => (None, None),
            // A tint is too subtle for sixteen colours, and a wrong one hides the glyph.
            Self::Sixteen => (
                style.color.map(|color| if style.is_faint { Ink::DarkGray } else { basic(color) }),
                None,
            ),
            Self::Indexed => (style.color.map(indexed), style.background.map(indexed)),
            Self::True => (style.color.map(exact), style.background.map(exact)),
        };
        let flags = [
            (style.is_bold, Modifier::BOLD),
            (style.is_faint && self == Self::None, Modifier::DIM),
            (style.is_inverse, Modifier::REVERSED),
        ];
        flags
            .into_iter()
            .filter(|&(is_set, _)| is_set)
            .fold(drawn, |drawn, (_, modifier)| drawn.add_modifier(modifier))
    }
}

fn exact(Color(red, green, blue): Color) -> Ink {
    Ink::Rgb(red, green, blue)
}

/// The nearest of xterm's 6 × 6 × 6 cube, or of its greys for a colour with hardly any hue.
fn indexed(Color(red, green, blue): Color) -> Ink {
    let (least, most) = (red.min(green).min(blue), red.max(green).max(blue));
    if most - least < 24 {
        return Ink::Indexed(232 + (least.midpoint(most).saturating_sub(3) / 10).min(23));
    }
    let step = |value: u8| if value < 48 { 0 } else { ((value - 35) / 40).max(1) };
    Ink::Indexed(16 + 36 * step(red) + 6 * step(green) + step(blue))
}

/// The basic colour of the same hue. It is never black, which would be invisible.
fn basic(Color(red, green, blue): Color) -> Ink {
    use Ink::*;
    let (least, most) = (red.min(green).min(blue), red.max(green).max(blue));
    let has = |value: u8| usize::from(most - least < 48 || value - least > (most - least) / 3);
    let hues = [
        [Gray, White],
        [Red, LightRed],
        [Green, LightGreen],
        [Yellow, LightYellow],
        [LightBlue; 2],
        [Magenta, LightMagenta],
        [Cyan, LightCyan],
        [Gray, White],
    ];
    hues[has(red) + 2 * has(green) + 4 * has(blue)][usize::from(most > 210)]
}
