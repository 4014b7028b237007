//! What the page sends: one JSON value for each key, click or change of size.

use crate::scene::{Key, PageSize};
use serde::{Deserialize, Serialize};
use shiver_sdk::{Dir, Pos};

/// The numbers in a position are narrow, so that no sum of them overflows.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum BrowserInput {
    /// A character, or a key's name as in the settings file.
    Key(String),
    /// The name of an arrow that was pressed with Shift.
    Shift(String),
    /// The name of the arrow that points the way that the wheel was turned.
    Wheel(String),
    /// The index of a menu's entry.
    Entry(u32),
    /// The x and y of the cell of the level that was clicked.
    Click(i16, i16),
    /// The x and y of the cell of the level that the pointer is over, if it is over one.
    Hover(Option<(i16, i16)>),
    /// The name of a command in the settings file, whatever key it has.
    Command(String),
    /// The name of a move in the settings file, to run that way.
    Run(String),
    /// All that the input of a prompt holds now.
    Text(String),
    /// Text that was pasted anywhere but into that input.
    Paste(String),
    /// What came of holding a key down, or of the second click of two.
    Again(Box<Self>),
    Size(PageSize),
}

impl BrowserInput {
    /// What the page sends back for a click on a span that has `key`.
    pub fn from_key(key: Key) -> Self {
        match key {
            Key::Entry(index) => Self::Entry(index as u32),
            Key::ShiftArrow(dir) => Self::Shift(Key::Arrow(dir).to_string()),
            key => Self::Key(key.to_string()),
        }
    }

    /// The key that this input stands for on any screen, if there is such a key.
    pub fn to_key(&self) -> Option<Key> {
        match self {
            Self::Key(name) if *name == Key::Escape.to_string() => Some(Key::Escape),
            Self::Key(name) => Key::named(name),
            Self::Shift(name) => arrow_direction(name).map(Key::ShiftArrow),
            Self::Wheel(name) => arrow_direction(name).map(Key::Wheel),
            Self::Entry(index) => Some(Key::Entry(*index as usize)),
            Self::Click(x, y) => Some(Key::Click(to_pos(*x, *y))),
            Self::Hover(cell) => Some(Key::Hover(cell.map(|(x, y)| to_pos(x, y)))),
            Self::Command(_)
            | Self::Run(_)
            | Self::Text(_)
            | Self::Paste(_)
            | Self::Again(_)
            | Self::Size(_) => None,
        }
    }
}

fn arrow_direction(name: &str) -> Option<Dir> {
    if let Key::Arrow(dir) = Key::named(name)? { Some(dir) } else { None }
}

fn to_pos(x: i16, y: i16) -> Pos {
    Pos::new(x.into(), y.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_that_a_span_carries_comes_back_as_itself() {
        let named = Key::names().map(|name| Key::named(name).unwrap());
        let others = [Key::Escape, Key::Char('é'), Key::Entry(3), Key::ShiftArrow(Dir::West)];
        for key in named.into_iter().chain(others) {
            assert_eq!(BrowserInput::from_key(key).to_key(), Some(key));
        }
    }
}
