//! A list to choose from, by its entries' keys or with the arrows.

use crate::scene::keys::Key;
use shiver_sdk::Dir;

/// A menu in which each entry stands for a `T`. It has at least one entry.
#[derive(Debug, Clone)]
pub struct Menu<T> {
    pub title: String,
    /// The text above the entries.
    pub preface: String,
    pub entries: Vec<MenuEntry<T>>,
    pub selected: usize,
}

#[derive(Debug, Clone)]
pub struct MenuEntry<T> {
    pub key: Option<Key>,
    pub label: String,
    /// Text to show below the label, which is often empty.
    pub details: String,
    /// What choosing it gives.
    pub value: T,
}

impl<T> MenuEntry<T> {
    pub fn new(label: String, value: T) -> Self {
        Self { key: None, label, details: String::new(), value }
    }

    pub fn with_key(key: char, label: &str, value: T) -> Self {
        Self { key: Some(Key::Char(key)), ..Self::new(label.into(), value) }
    }
}

impl<T> Menu<T> {
    pub fn new(title: &str, preface: String, entries: Vec<MenuEntry<T>>) -> Self {
        Self { title: title.into(), preface, entries, selected: 0 }
    }

    /// A menu whose first entries get the keys `a` to `z`.
    pub fn lettered(title: &str, mut entries: Vec<MenuEntry<T>>) -> Self {
        for (entry, letter) in entries.iter_mut().zip('a'..='z') {
            entry.key = Some(Key::Char(letter));
        }
        Self::new(title, String::new(), entries)
    }

    /// Returns the value of the entry that `key` chooses. Any other key may move the selection.
    pub fn press(&mut self, key: Key) -> Option<&T> {
        let chosen = match key {
            Key::Enter => self.entries.get(self.selected),
            Key::Entry(index) => self.entries.get(index),
            key => self.entries.iter().find(|entry| entry.key == Some(key)),
        };
        if let Some(entry) = chosen {
            return Some(&entry.value);
        }
        let count = self.entries.len();
        match key.direction() {
            Some(Dir::North) => self.selected = (self.selected + count - 1) % count,
            Some(Dir::South) => self.selected = (self.selected + 1) % count,
            _ => {}
        }
        None
    }
}
