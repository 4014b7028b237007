//! A menu, as lines of text or as a panel.

use super::panel_box::{self, MIN_WIDTH, TextRoom};
use crate::scene::frame::Panel;
use crate::scene::keys::Key;
use crate::scene::screens::Menu;
use crate::scene::text::{Line, Style};
use shiver_sdk::Rect;
use std::ops::Range;

/// The most columns of a preface, or of an entry's details.
const MAX_TEXT_WIDTH: usize = 60;
/// How far an entry's details are indented from its label.
const DETAILS_INDENT: usize = 4;

pub struct MenuLines {
    pub lines: Vec<Line>,
    /// The lines of the selected entry, with its details.
    selected_lines: Range<usize>,
}

impl MenuLines {
    pub fn new<T>(menu: &Menu<T>, width: usize) -> Self {
        let mut lines = Line::wrapped(&menu.preface, width, Style::PLAIN);
        if !lines.is_empty() {
            lines.push(Line::default());
        }
        let mut selected_lines = 0..0;

        let keys = menu.entries.iter().filter_map(|entry| entry.key);
        let key_width = keys.map(|key| key.to_string().len()).max().unwrap_or(0);
        for (index, entry) in menu.entries.iter().enumerate() {
            let first_line = lines.len();
            let style = Style { is_inverse: index == menu.selected, ..Style::PLAIN };
            let line =
                Line::new(key_column(entry.key, key_width), Style::KEY).and(&entry.label, style);
            lines.push(line.on_click(Some(Key::Entry(index))));

            let indent = key_column(None, key_width + DETAILS_INDENT);
            let details_width = width.saturating_sub(indent.len());
            for line in Line::wrapped(&entry.details, details_width, Style::FAINT) {
                let line = Line::new(&indent, Style::PLAIN).followed_by(line);
                lines.push(line.on_click(Some(Key::Entry(index))));
            }
            if index == menu.selected {
                selected_lines = first_line..lines.len();
            }
        }
        Self { lines, selected_lines }
    }

    /// The first line to show, so that as much of the selected entry as fits is within `rows`.
    pub fn first_shown(&self, rows: usize) -> usize {
        self.selected_lines.end.saturating_sub(rows).min(self.selected_lines.start)
    }
}

pub fn panel<T>(menu: &Menu<T>, window: Rect) -> Panel {
    let room = TextRoom::in_window(window);
    let text = MenuLines::new(menu, room.width.min(MAX_TEXT_WIDTH));
    let first_line = text.first_shown(room.rows);
    let mut title = menu.title.clone();
    if text.lines.len() > first_line + room.rows {
        title += ", and more below";
    }
    panel_box::centred(&title, text.lines, first_line, MIN_WIDTH, window)
}

/// The key's name, aligned to the right in `width` columns, and then a gap.
pub fn key_column(key: Option<Key>, width: usize) -> String {
    let name = key.map(|key| key.to_string()).unwrap_or_default();
    format!("{name:>width$}  ")
}
