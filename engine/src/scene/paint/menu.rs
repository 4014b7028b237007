//! A menu, as lines of text or as a panel.

use super::panel_box::{self, MIN_WIDTH, TextRoom};
use crate::scene::frame::Panel;
use crate::scene::keys::Key;
use crate::scene::screens::Menu;
use crate::scene::text::{Line, Style};
use shiver_sdk::Rect;

const MAX_PREFACE_WIDTH: usize = 60;

pub struct MenuLines {
    pub lines: Vec<Line>,
    selected_line: usize,
}

impl MenuLines {
    pub fn new<T>(menu: &Menu<T>, width: usize) -> Self {
        let mut lines = Line::wrapped(&menu.preface, width, Style::PLAIN);
        if !lines.is_empty() {
            lines.push(Line::default());
        }
        let selected_line = lines.len() + menu.selected;

        let keys = menu.entries.iter().filter_map(|entry| entry.key);
        let key_width = keys.map(|key| key.to_string().len()).max().unwrap_or(0);
        for (index, entry) in menu.entries.iter().enumerate() {
            let style = Style { is_inverse: index == menu.selected, ..Style::PLAIN };
            let line =
                Line::new(key_column(entry.key, key_width), Style::KEY).and(&entry.label, style);
            lines.push(line.on_click(Some(Key::Entry(index))));
        }
        Self { lines, selected_line }
    }

    /// The first line to show, so that the selected entry is within `rows`.
    pub fn first_shown(&self, rows: usize) -> usize {
        (self.selected_line + 1).saturating_sub(rows)
    }
}

pub fn panel<T>(menu: &Menu<T>, window: Rect) -> Panel {
    let room = TextRoom::in_window(window);
    let text = MenuLines::new(menu, room.width.min(MAX_PREFACE_WIDTH));
    let first_line = text.first_shown(room.rows);
    panel_box::centred(&menu.title, text.lines, first_line, MIN_WIDTH, window)
}

/// The key's name, aligned to the right in `width` columns, and then a gap.
pub fn key_column(key: Option<Key>, width: usize) -> String {
    let name = key.map(|key| key.to_string()).unwrap_or_default();
    format!("{name:>width$}  ")
}
