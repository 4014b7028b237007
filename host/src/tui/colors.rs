//! Converts a scene's styles to as many colours as the terminal has.

use super::light_background::{background_from_environment, for_light_background};
use crate::content::Color;
use crate::scene::{Background, Style};
use ratatui::style::{Color as TerminalColor, Modifier, Style as TerminalStyle};

/// The colours that the terminal has, and what they are seen against.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Palette {
    depth: ColorDepth,
    pub background: Background,
}

impl Palette {
    pub fn detect() -> Self {
        Self { depth: ColorDepth::detect(), background: background_from_environment() }
    }

    pub fn convert(self, style: Style) -> TerminalStyle {
        match (self.background, self.depth) {
            (Background::Dark, depth) => depth.convert(style),
            (Background::Light, ColorDepth::Sixteen) => {
                let converted = self.depth.convert(style);
                TerminalStyle { fg: converted.fg.map(darker_basic_color), ..converted }
            }
            (Background::Light, depth) => depth.convert(for_light_background(style)),
        }
    }
}

/// How many colours the terminal can show.
#[derive(Debug, Clone, Copy, PartialEq)]
enum ColorDepth {
    Monochrome,
    Sixteen,
    /// The 256 colours of xterm.
    Indexed,
    TrueColor,
}

impl ColorDepth {
    fn detect() -> Self {
        let variable = |name| std::env::var(name).unwrap_or_default();
        if !variable("NO_COLOR").is_empty() {
            Self::Monochrome
        } else if matches!(&*variable("COLORTERM"), "truecolor" | "24bit") || cfg!(windows) {
            Self::TrueColor
        } else if variable("TERM").contains("256") {
            Self::Indexed
        } else {
            Self::Sixteen
        }
    }

    fn convert(self, style: Style) -> TerminalStyle {
        let mut converted = TerminalStyle::new();
        converted.fg = style.color.and_then(|color| self.foreground(color, style.is_faint));
        converted.bg = style.background.and_then(|color| self.background(color));
        if style.is_bold {
            converted = converted.add_modifier(Modifier::BOLD);
        }
        if style.is_faint && self == Self::Monochrome {
            converted = converted.add_modifier(Modifier::DIM);
        }
        if style.is_underlined {
            converted = converted.add_modifier(Modifier::UNDERLINED);
        }
        if style.is_inverse {
            converted = converted.add_modifier(Modifier::REVERSED);
        }
        converted
    }

    fn foreground(self, color: Color, is_faint: bool) -> Option<TerminalColor> {
        match self {
            Self::Monochrome => None,
            Self::Sixteen if is_faint => Some(TerminalColor::DarkGray),
            Self::Sixteen => Some(basic_color(color)),
            Self::Indexed => Some(indexed_color(color)),
            Self::TrueColor => Some(true_color(color)),
        }
    }

    fn background(self, color: Color) -> Option<TerminalColor> {
        match self {
            // A tint is too subtle for sixteen colours, and a wrong one hides the glyph.
            Self::Monochrome | Self::Sixteen => None,
            Self::Indexed => Some(indexed_color(color)),
            Self::TrueColor => Some(true_color(color)),
        }
    }
}

fn true_color(Color { red, green, blue }: Color) -> TerminalColor {
    TerminalColor::Rgb(red, green, blue)
}

/// The nearest of xterm's 6 × 6 × 6 cube, or of its 24 greys for a colour with hardly any hue.
fn indexed_color(Color { red, green, blue }: Color) -> TerminalColor {
    const FIRST_OF_CUBE: u8 = 16;
    const FIRST_GREY: u8 = 232;

    let weakest = red.min(green).min(blue);
    let strongest = red.max(green).max(blue);
    if strongest - weakest < 24 {
        let grey = (weakest.midpoint(strongest).saturating_sub(3) / 10).min(23);
        return TerminalColor::Indexed(FIRST_GREY + grey);
    }
    let step = |channel: u8| if channel < 48 { 0 } else { ((channel - 35) / 40).max(1) };
    TerminalColor::Indexed(FIRST_OF_CUBE + 36 * step(red) + 6 * step(green) + step(blue))
}

/// The one of the sixteen colours that has the same hue. It is never black, which would be
/// invisible.
fn basic_color(Color { red, green, blue }: Color) -> TerminalColor {
    use TerminalColor::*;

    let weakest = red.min(green).min(blue);
    let strongest = red.max(green).max(blue);
    let spread = strongest - weakest;
    // A colour with hardly any hue counts as having all three channels, which makes it grey.
    let is_present = |channel: u8| spread < 48 || channel - weakest > spread / 3;
    let dark_or_light = |dark, light| if strongest > 210 { light } else { dark };
    match (is_present(red), is_present(green), is_present(blue)) {
        (true, false, false) => dark_or_light(Red, LightRed),
        (false, true, false) => dark_or_light(Green, LightGreen),
        (false, false, true) => LightBlue,
        (true, true, false) => dark_or_light(Yellow, LightYellow),
        (true, false, true) => dark_or_light(Magenta, LightMagenta),
        (false, true, true) => dark_or_light(Cyan, LightCyan),
        (true, true, true) | (false, false, false) => dark_or_light(Gray, White),
    }
}

/// The one of the sixteen colours that can be read on white, in place of one for black.
fn darker_basic_color(color: TerminalColor) -> TerminalColor {
    use TerminalColor::*;

    match color {
        White | Gray => Black,
        LightRed => Red,
        LightGreen => Green,
        LightYellow => Yellow,
        LightBlue => Blue,
        LightMagenta => Magenta,
        LightCyan => Cyan,
        other => other,
    }
}
