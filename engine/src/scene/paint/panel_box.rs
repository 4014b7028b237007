//! Sizes a panel to its text, and puts it in the middle of the window.

use crate::scene::frame::Panel;
use crate::scene::text::{Line, one_line};
use shiver_sdk::Rect;
use unicode_width::UnicodeWidthStr;

/// The fewest columns of text in an ordinary panel.
pub const MIN_WIDTH: usize = 24;
const MAX_WIDTH: usize = 96;

/// The most text that a panel can show.
#[derive(Clone, Copy)]
pub struct TextRoom {
    pub width: usize,
    pub rows: usize,
}

impl TextRoom {
    pub fn in_window(window: Rect) -> Self {
        Self {
            width: ((window.width - Panel::BORDER_COLUMNS) as usize).min(MAX_WIDTH),
            rows: (window.height - Panel::BORDER_ROWS) as usize,
        }
    }
}

/// Stops `scroll` at the last page of a text. Only painting knows how many lines a text has, so a
/// key can scroll past that.
pub fn clamp_scroll(scroll: &mut usize, line_count: usize, rows: usize) {
    *scroll = line_count.saturating_sub(rows).min(*scroll);
}

/// A panel that shows as many of `lines` as fit, from `first_line` on. Its width goes by all of the
/// lines, so that it stays the same while they scroll.
pub fn centred(
    title: &str,
    lines: Vec<Line>,
    first_line: usize,
    min_width: usize,
    window: Rect,
) -> Panel {
    let room = TextRoom::in_window(window);
    let title = one_line(title);
    let widest_line = lines.iter().map(Line::width).max().unwrap_or(0);
    let text_width = widest_line.max(min_width).max(title.width() + 2).min(room.width);
    let lines: Vec<Line> = lines.into_iter().skip(first_line).take(room.rows).collect();

    let width = text_width as i32 + Panel::BORDER_COLUMNS;
    let height = lines.len() as i32 + Panel::BORDER_ROWS;
    let rect = Rect::new((window.width - width) / 2, (window.height - height) / 2, width, height);
    Panel { rect, title, lines }
}
