//! Styled lines of text, and wrapping them to a width.

use super::keys::Key;
use crate::content::Color;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// The flags carry their meaning where there is no colour.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Style {
    pub color: Option<Color>,
    pub background: Option<Color>,
    pub is_bold: bool,
    pub is_faint: bool,
    pub is_inverse: bool,
    pub is_underlined: bool,
}

impl Style {
    pub const PLAIN: Self = Self {
        color: None,
        background: None,
        is_bold: false,
        is_faint: false,
        is_inverse: false,
        is_underlined: false,
    };
    pub const STRONG: Self = Self { is_bold: true, ..Self::PLAIN };
    pub const FAINT: Self = Self { is_faint: true, ..Self::of(Color::hex(0x8c_8c94)) };
    pub const KEY: Self = Self { is_bold: true, ..Self::of(Color::hex(0xf0_d060)) };
    pub const GOOD: Self = Self::of(Color::hex(0x88_d078));
    pub const STORY: Self = Self::of(Color::hex(0xf0_d898));
    pub const BAD: Self = Self::of(Color::hex(0xff_7870));

    pub const fn of(color: Color) -> Self {
        Self { color: Some(color), ..Self::PLAIN }
    }
}

/// A piece of a line that has one style.
#[derive(Debug, Clone, PartialEq)]
pub struct TextSpan {
    pub text: String,
    pub style: Style,
    /// The key that a click on it stands for.
    pub key: Option<Key>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Line(pub Vec<TextSpan>);

impl Line {
    pub fn new(text: impl Into<String>, style: Style) -> Self {
        Self::default().and(text, style)
    }

    /// Adds a span at the end.
    pub fn and(mut self, text: impl Into<String>, style: Style) -> Self {
        self.0.push(TextSpan { text: one_line(&text.into()), style, key: None });
        self
    }

    /// Makes a click on any of its present spans stand for `key`.
    pub fn on_click(mut self, key: Option<Key>) -> Self {
        for span in &mut self.0 {
            span.key = key;
        }
        self
    }

    pub fn followed_by(mut self, more: Self) -> Self {
        self.0.extend(more.0);
        self
    }

    /// The key that a click on this column stands for.
    pub(super) fn key_at(&self, column: usize) -> Option<Key> {
        let mut end = 0;
        for span in &self.0 {
            end += span.text.width();
            if column < end {
                return span.key;
            }
        }
        None
    }

    pub fn width(&self) -> usize {
        self.0.iter().map(|span| span.text.width()).sum()
    }

    /// `text` broken at spaces, or inside a word that is too long, into lines of at most `width`.
    pub fn wrapped(text: &str, width: usize, style: Style) -> Vec<Self> {
        let mut lines = Vec::new();
        for mut rest in text.lines() {
            while let Some(end) = line_break(rest, width) {
                lines.push(Self::new(&rest[..end], style));
                rest = rest[end..].trim_start();
            }
            lines.push(Self::new(rest, style));
        }
        lines
    }
}

/// `text` as it can be laid out in columns. A variation selector makes a character wide in some
/// terminals and not in others, so it is left out.
pub(super) fn one_line(text: &str) -> String {
    text.replace('\n', " ").replace(['\u{fe0e}', '\u{fe0f}'], "")
}

/// The byte at which `text` must be broken, if it is wider than `width`. That is never 0, so that
/// wrapping always gets further.
fn line_break(text: &str, width: usize) -> Option<usize> {
    let mut columns = 0;
    for (index, c) in text.char_indices() {
        columns += c.width().unwrap_or(0);
        if columns > width && index > 0 {
            let last_space = text[..index + c.len_utf8()].rfind(' ');
            return Some(last_space.filter(|&space| space > 0).unwrap_or(index));
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(text: &str, width: usize, expected: &[&str]) {
        let lines = Line::wrapped(text, width, Style::PLAIN);
        assert_eq!(lines.iter().map(|line| &*line.0[0].text).collect::<Vec<_>>(), expected);
    }

    #[test]
    fn wrapping_counts_columns() {
        check("one two three", 7, &["one two", "three"]);
        check("unbreakable", 4, &["unbr", "eaka", "ble"]);
        check("狼狼狼 e\u{301}e\u{301}", 4, &["狼狼", "狼", "e\u{301}e\u{301}"]);
        check("a\n\nb", 0, &["a", "", "b"]);
    }
}
