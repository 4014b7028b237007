//! A list to choose from, by its entries' keys or with the arrows.

use super::{Intent, Screen};
use crate::scene::keys::Key;
use shiver_sdk::Dir;

#[derive(Debug, Clone, Default)]
pub struct Menu {
    pub title: String,
    /// Words above the entries.
    pub preface: String,
    pub entries: Vec<Entry>,
    pub selected: usize,
}

#[derive(Debug, Clone)]
pub struct Entry {
    pub key: Option<Key>,
    pub label: String,
    pub intent: Intent,
}

impl Entry {
    pub fn new(key: char, label: &str, intent: Intent) -> Self {
        Self { key: Some(Key::Char(key)), label: label.into(), intent }
    }
}

impl Menu {
    /// Opens a menu whose entries have the keys `a`, `b`, `c`…, or says `if_empty`.
    pub fn lettered(
        title: &str,
        if_empty: &str,
        entries: impl IntoIterator<Item = (String, Intent)>,
    ) -> Intent {
        let keys = ('a'..='z').map(|letter| Some(Key::Char(letter))).chain(std::iter::repeat(None));
        let entries: Vec<Entry> = entries
            .into_iter()
            .zip(keys)
            .map(|((label, intent), key)| Entry { key, label, intent })
            .collect();
        if entries.is_empty() {
            Intent::Tell(if_empty.into())
        } else {
            Self::open(title, String::new(), entries)
        }
    }

    pub fn open(title: &str, preface: String, entries: Vec<Entry>) -> Intent {
        Intent::Push(Screen::Menu(Self { title: title.into(), preface, entries, selected: 0 }))
    }

    pub fn press(&mut self, key: Key) -> Intent {
        let count = self.entries.len();
        let chosen = match key {
            Key::Enter => self.entries.get(self.selected),
            Key::Entry(n) => self.entries.get(n),
            key => self.entries.iter().find(|entry| entry.key == Some(key)),
        };
        match (chosen, key.direction()) {
            (Some(entry), _) => return entry.intent.clone(),
            (None, Some((Dir::North, _))) => self.selected = (self.selected + count - 1) % count,
            (None, Some((Dir::South, _))) => self.selected = (self.selected + 1) % count,
            _ => {}
        }
        Intent::Nothing
    }
}
