//! What the page sends: one JSON value for each key, click or change of size.

use crate::scene::Key;
use serde::{Deserialize, Serialize};
use shiver_sdk::Pos;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Input {
    /// A character, or a key's name as in the settings file.
    Key(String),
    /// An arrow with Shift.
    Shift(String),
    /// The wheel, turned the way of an arrow.
    Wheel(String),
    Entry(u32),
    /// A cell of the level. The numbers are narrow, so that no sum of them overflows.
    Click(i16, i16),
    Hover(Option<(i16, i16)>),
    Size(Size),
}

/// The window in letters, and the room for the map in tiles.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Size {
    pub columns: u16,
    pub rows: u16,
    pub tiles: (u8, u8),
}

impl Input {
    /// What the page sends back for a click on a span that has `key`.
    pub fn of(key: Key) -> Self {
        match key {
            Key::Entry(n) => Self::Entry(n as u32),
            Key::ShiftArrow(dir) => Self::Shift(Key::Arrow(dir).to_string()),
            key => Self::Key(key.to_string()),
        }
    }

    /// The key that it is, if there is such a key.
    pub fn key(&self) -> Option<Key> {
        let pos = |(x, y): (i16, i16)| Pos::new(x.into(), y.into());
        let arrow = |name| if let Key::Arrow(dir) = Key::named(name)? { Some(dir) } else { None };
        match *self {
            Self::Key(ref name) if *name == Key::Escape.to_string() => Some(Key::Escape),
            Self::Key(ref name) => Key::named(name),
            Self::Shift(ref name) => arrow(name).map(Key::ShiftArrow),
            Self::Wheel(ref name) => arrow(name).map(Key::Wheel),
            Self::Entry(n) => Some(Key::Entry(n as usize)),
            Self::Click(x, y) => Some(Key::Click(pos((x, y)))),
            Self::Hover(place) => Some(Key::Hover(place.map(pos))),
            Self::Size(_) => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use shiver_sdk::Dir;

    #[test]
    fn a_key_that_a_span_carries_comes_back_as_itself() {
        let named = Key::names().map(|name| Key::named(name).unwrap());
        let others = [Key::Escape, Key::Char('é'), Key::Entry(3), Key::ShiftArrow(Dir::West)];
        for key in named.into_iter().chain(others) {
            assert_eq!(Input::of(key).key(), Some(key));
        }
    }
}
