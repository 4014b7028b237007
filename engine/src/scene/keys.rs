//! What a front end can send: a key, or what the pointer did.

use super::keyboard_layouts::latin_key;
use shiver_sdk::{Dir, Pos};
use std::fmt;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Key {
    Char(char),
    /// A lower-case letter with Control.
    Control(char),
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

struct NamedKey {
    name: &'static str,
    key: Key,
}

/// The keys that go by a name in the settings file and on the screen.
const NAMED_KEYS: [NamedKey; 12] = [
    NamedKey { name: "Space", key: Key::Char(' ') },
    NamedKey { name: "Enter", key: Key::Enter },
    NamedKey { name: "Tab", key: Key::Tab },
    NamedKey { name: "Backspace", key: Key::Backspace },
    NamedKey { name: "Up", key: Key::Arrow(Dir::North) },
    NamedKey { name: "Right", key: Key::Arrow(Dir::East) },
    NamedKey { name: "Down", key: Key::Arrow(Dir::South) },
    NamedKey { name: "Left", key: Key::Arrow(Dir::West) },
    NamedKey { name: "PageUp", key: Key::Arrow(Dir::NorthEast) },
    NamedKey { name: "PageDown", key: Key::Arrow(Dir::SouthEast) },
    NamedKey { name: "End", key: Key::Arrow(Dir::SouthWest) },
    NamedKey { name: "Home", key: Key::Arrow(Dir::NorthWest) },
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
        if let Some(named) = NAMED_KEYS.iter().find(|named| named.key == *self) {
            return f.write_str(named.name);
        }
        match self {
            Self::Char(c) => write!(f, "{c}"),
            Self::Control(c) => write!(f, "Ctrl-{}", c.to_ascii_uppercase()),
            Self::Escape => f.write_str("Esc"),
            other => write!(f, "{other:?}"),
        }
    }
}

impl Key {
    /// The key that a command can be bound to under `name`: a character, a letter after "Ctrl-",
    /// or one of [`Self::names`].
    pub fn named(name: &str) -> Option<Self> {
        if let Ok(c) = name.parse::<char>()
            && !c.is_control()
        {
            return Some(Self::Char(c));
        }
        let lower_case = name.to_ascii_lowercase();
        if let Some((modifier, letter)) = lower_case.split_once(['-', '+'])
            && matches!(modifier.trim(), "ctrl" | "control")
        {
            return letter.trim().parse().ok().filter(char::is_ascii_lowercase).map(Self::Control);
        }
        let named = NAMED_KEYS.iter().find(|named| named.name.eq_ignore_ascii_case(name))?;
        Some(named.key)
    }

    pub fn names() -> [&'static str; 12] {
        NAMED_KEYS.map(|named| named.name)
    }

    /// The key that says yes to a question that `last` has raised. It is never `last`, which may be
    /// held down.
    pub(super) fn yes_after(last: Option<Self>) -> Self {
        if last == Some(Self::Enter) { Self::Char('y') } else { Self::Enter }
    }

    /// What a terminal takes the key for, if it cannot be a key of its own there.
    pub(super) fn reserved_for(self) -> Option<&'static str> {
        match self {
            Self::Control('c') => Some("leaving"),
            Self::Control('z') => Some("suspending"),
            Self::Control('h') => Some("Backspace"),
            Self::Control('i') => Some("Tab"),
            Self::Control('j' | 'm') => Some("Enter"),
            _ => None,
        }
    }

    /// The key in the same place on a Latin keyboard, if this is a letter of another alphabet.
    pub(super) fn in_latin(self) -> Self {
        match self {
            Self::Char(c) => Self::Char(latin_key(c).unwrap_or(c)),
            other => other,
        }
    }

    /// The key without Shift, if that was held.
    pub(super) fn unshifted(self) -> Option<Self> {
        match self {
            Self::ShiftArrow(dir) => Some(Self::Arrow(dir)),
            Self::Char(c @ 'A'..='Z') => Some(Self::Char(c.to_ascii_lowercase())),
            _ => None,
        }
    }

    /// The key with Shift, if it has such a form.
    pub fn shifted(self) -> Option<Self> {
        match self {
            Self::Arrow(dir) => Some(Self::ShiftArrow(dir)),
            Self::Char(c @ 'a'..='z') => Some(Self::Char(c.to_ascii_uppercase())),
            _ => None,
        }
    }

    pub(super) fn is_shifted(self) -> bool {
        self.unshifted().is_some()
    }

    /// Types the key into `text`, which takes no more characters once it has `max_bytes`.
    pub(super) fn type_into(self, text: &mut String, max_bytes: usize) {
        match self {
            Self::Char(c) if text.len() < max_bytes && !c.is_control() => text.push(c),
            Self::Backspace => {
                text.pop();
            }
            _ => {}
        }
    }

    /// The direction that the key stands for in a list or a text, with or without Shift.
    pub(super) fn direction(self) -> Option<Dir> {
        match self.unshifted().unwrap_or(self) {
            Self::Arrow(dir) | Self::Wheel(dir) => Some(dir),
            Self::Char(c) => Dir::ALL.into_iter().find(|&dir| movement_chars(dir).contains(&c)),
            _ => None,
        }
    }
}

/// The characters that move in `dir` unless they are bound otherwise: one of the keys around
/// `wasd`, one of vi's, and one of the number pad's.
pub(super) fn movement_chars(dir: Dir) -> [char; 3] {
    match dir {
        Dir::North => ['w', 'k', '8'],
        Dir::East => ['d', 'l', '6'],
        Dir::South => ['s', 'j', '2'],
        Dir::West => ['a', 'h', '4'],
        Dir::NorthEast => ['e', 'u', '9'],
        Dir::SouthEast => ['c', 'n', '3'],
        Dir::SouthWest => ['z', 'b', '1'],
        Dir::NorthWest => ['q', 'y', '7'],
    }
}
