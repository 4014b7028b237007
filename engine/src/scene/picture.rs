//! What a front end draws: a map, and lines of text that already fit their places.

use super::Key;
use crate::content::Color;
use crate::world::World;
use serde::Serialize;
use shiver_sdk::{Grid, Id, Pos, Rect};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// One frame. Its rectangles are in columns and rows of the window.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Scene {
    /// Where the map goes, and the cells of the level that fill that place.
    pub map: (Rect, Grid<Cell>),
    pub texts: Vec<Region>,
    pub panel: Option<Panel>,
    /// Where and when in a run it is, if it shows one.
    pub place: Option<Place>,
}

/// Some lines of text: what they are, and where they go.
pub type Region = (Role, Rect, Vec<Line>);

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Sidebar,
    Log,
    /// The line of keys.
    Hints,
    /// A screen with no map, such as the title.
    Page,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Place {
    pub game: Id,
    pub level: Id,
    pub turn: u32,
}

impl Place {
    pub(super) fn of(world: &World) -> Self {
        Self { game: world.game_id.clone(), level: world.here.id.clone(), turn: world.turn }
    }
}

impl Scene {
    /// The level's cell that is drawn at a place in the window.
    pub fn cell_at(&self, place: Pos) -> Option<Pos> {
        let (area, view) = (self.map.0, self.map.1.bounds());
        (self.panel.is_none() && area.contains(place))
            .then(|| place.offset(view.x - area.x, view.y - area.y))
    }

    /// What a click at a place in the window comes to. One beside a panel closes it.
    pub fn click(&self, place: Pos) -> Option<Key> {
        let in_text = |area: Rect, lines: &[Line]| {
            let line = lines.get((place.y - area.y) as usize).filter(|_| area.contains(place))?;
            line.key_at((place.x - area.x) as usize)
        };
        let elsewhere = || self.texts.iter().find_map(|(_, area, lines)| in_text(*area, lines));
        match &self.panel {
            Some(Panel { area, lines, .. }) if area.contains(place) => {
                in_text(Rect::new(area.x + 2, area.y + 1, area.width - 4, area.height - 2), lines)
            }
            Some(_) => {
                elsewhere().filter(|key| !matches!(key, Key::Entry(_))).or(Some(Key::Escape))
            }
            None => self.cell_at(place).map(Key::Click).or_else(elsewhere),
        }
    }
}

/// A framed box over everything else.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Panel {
    /// With its frame.
    pub area: Rect,
    pub title: String,
    pub lines: Vec<Line>,
}

/// All of it is what the player knows, so a front end may show any of it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Cell {
    /// `None` where the player knows nothing.
    pub glyph: Option<char>,
    pub style: Style,
    /// What the glyph stands for.
    pub subject: Option<Subject>,
    /// The tile, whatever is on it.
    pub ground: Option<Id>,
    pub field: Option<Id>,
    /// Words for how it stands, such as `remembered` or `threat`.
    pub states: Vec<&'static str>,
    /// For a wounded actor, the percentage of its hit points that is left.
    pub health: Option<u8>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Subject {
    Tile(Id),
    Field(Id),
    Item(Id),
    Actor(Id),
}

/// The three flags carry their meaning where there is no colour.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Style {
    pub color: Option<Color>,
    pub background: Option<Color>,
    pub is_bold: bool,
    pub is_faint: bool,
    pub is_inverse: bool,
}

impl Style {
    pub const PLAIN: Self =
        Self { color: None, background: None, is_bold: false, is_faint: false, is_inverse: false };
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

#[derive(Debug, Clone, PartialEq)]
pub struct Span {
    pub text: String,
    pub style: Style,
    /// What a click on it comes to.
    pub key: Option<Key>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Line(pub Vec<Span>);

impl Line {
    pub fn new(text: impl Into<String>, style: Style) -> Self {
        Self::default().and(text, style)
    }

    pub fn and(mut self, text: impl Into<String>, style: Style) -> Self {
        self.0.push(Span { text: text.into().replace('\n', " "), style, key: None });
        self
    }

    /// Makes a click on any of it come to `key`.
    pub fn clicking(mut self, key: Option<Key>) -> Self {
        self.0.iter_mut().for_each(|span| span.key = key);
        self
    }

    pub fn then(mut self, more: Self) -> Self {
        self.0.extend(more.0);
        self
    }

    fn key_at(&self, column: usize) -> Option<Key> {
        let mut end = 0;
        let span = self.0.iter().find(|span| {
            end += span.text.width();
            column < end
        });
        span?.key
    }

    pub fn width(&self) -> usize {
        self.0.iter().map(|span| span.text.width()).sum()
    }

    /// `text` broken at spaces, or inside a word that is too long, into lines of at most `width`.
    pub fn wrapped(text: &str, width: usize, style: Style) -> Vec<Self> {
        let mut lines = Vec::new();
        for mut rest in text.lines() {
            loop {
                let mut used = 0;
                let over = rest.char_indices().find(|&(at, c)| {
                    used += c.width().unwrap_or(0);
                    used > width && at > 0
                });
                let Some((at, c)) = over else { break };
                let end =
                    rest[..at + c.len_utf8()].rfind(' ').filter(|&space| space > 0).unwrap_or(at);
                lines.push(Self::new(&rest[..end], style));
                rest = rest[end..].trim_start();
            }
            lines.push(Self::new(rest, style));
        }
        lines
    }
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
