//! What a front end can send: a key, or what the pointer did.

use shiver_sdk::{Dir, Pos};
use std::fmt;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Key {
    Char(char),
    /// An arrow, or a key of the number pad that does not send a digit.
    Arrow(Dir),
    ShiftArrow(Dir),
    Enter,
    Escape,
    Tab,
    Backspace,
    /// The wheel, turned north or south. It scrolls, and is never a step.
    Wheel(Dir),
    /// A click on this entry of a list, from 0.
    Entry(usize),
    /// A click on a cell of the level.
    Click(Pos),
    /// The pointer came to a cell of the level, or left the map.
    Hover(Option<Pos>),
}

const NAMED: [(&str, Key); 12] = [
    ("Space", Key::Char(' ')),
    ("Enter", Key::Enter),
    ("Tab", Key::Tab),
    ("Backspace", Key::Backspace),
    ("Up", Key::Arrow(Dir::North)),
    ("Right", Key::Arrow(Dir::East)),
    ("Down", Key::Arrow(Dir::South)),
    ("Left", Key::Arrow(Dir::West)),
    ("PageUp", Key::Arrow(Dir::NorthEast)),
    ("PageDown", Key::Arrow(Dir::SouthEast)),
    ("End", Key::Arrow(Dir::SouthWest)),
    ("Home", Key::Arrow(Dir::NorthWest)),
];

impl From<char> for Key {
    fn from(c: char) -> Self {
        match c {
            '\n' | '\r' => Self::Enter,
            '\x1b' => Self::Escape,
            '\t' => Self::Tab,
            '\x08' | '\x7f' => Self::Backspace,
            c => Self::Char(c),
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (NAMED.iter().find(|(_, key)| key == self), self) {
            (Some((name, _)), _) => f.write_str(name),
            (_, Self::Char(c)) => write!(f, "{c}"),
            (_, Self::Escape) => f.write_str("Esc"),
            (_, other) => write!(f, "{other:?}"),
        }
    }
}

impl Key {
    /// The key that a command can be bound to under `name`: a character, or one of [`Self::names`].
    pub fn named(name: &str) -> Option<Self> {
        let only = name.parse().ok().filter(|c: &char| !c.is_control()).map(Self::Char);
        only.or_else(|| Some(NAMED.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?.1))
    }

    pub fn names() -> [&'static str; 12] {
        NAMED.map(|(name, _)| name)
    }

    /// The key without Shift, if that was held.
    pub(super) fn unshifted(self) -> Option<Self> {
        match self {
            Self::ShiftArrow(dir) => Some(Self::Arrow(dir)),
            Self::Char(c @ 'A'..='Z') => Some(Self::Char(c.to_ascii_lowercase())),
            _ => None,
        }
    }

    /// Types it into `text`, which holds at most so many bytes.
    pub fn edit(self, text: &mut String, limit: usize) {
        match self {
            Self::Char(c) if text.len() < limit && !c.is_control() => text.push(c),
            Self::Backspace => _ = text.pop(),
            _ => {}
        }
    }

    /// The direction that it stands for in a list or a text, and whether it is shifted.
    pub fn direction(self) -> Option<(Dir, bool)> {
        let dir = match self.unshifted().unwrap_or(self) {
            Self::Arrow(dir) | Self::Wheel(dir) => dir,
            Self::Char(c) => Dir::ALL[LAYOUTS.iter().find_map(|keys| keys.find(c))?],
            _ => return None,
        };
        Some((dir, self.unshifted().is_some()))
    }
}

/// The keys that move unless they are bound otherwise, in the order of `Dir::ALL`.
pub(super) const LAYOUTS: [&str; 3] = ["wdsaeczq", "kljhunby", "86249317"];
