//! The text of the help screen, which is made from the keys as they are bound.

use super::menu::key_column;
use crate::scene::key_map::KeyMap;
use crate::scene::keys::Key;
use crate::scene::layout::FrontEnd;
use crate::scene::text::{Line, Style};
use shiver_sdk::Dir;

/// The width of one column of commands, and of the keys within it.
const COLUMN_WIDTH: usize = 35;
const KEY_WIDTH: usize = 5;
/// How many sets of movement keys are shown side by side.
const MAX_COMPASSES: usize = 3;
const MAX_NOTES_WIDTH: usize = 68;
const NOTES: &str = "A cell marked × is about to be struck, and whoever is underlined is no enemy. Click to go or to aim, and point to look. Every turn is saved as it is played.";
const TOUCH_NOTES: &str = "Tap an arrow to step, to attack or to open a door, and hold it to run. The middle of the arrows waits a turn. Tap the map to go there, and hold a finger on it to look. To aim, tap a cell and then tap it again. Every command below is in the menu.

A cell marked × is about to be struck, and whoever is underlined is no enemy. Every turn is saved as it is played.";

struct CompassRow {
    /// `None` is the middle of the compass, where the player stands.
    dirs: [Option<Dir>; 3],
    caption: &'static str,
}

const COMPASS_ROWS: [CompassRow; 3] = [
    CompassRow {
        dirs: [Some(Dir::NorthWest), Some(Dir::North), Some(Dir::NorthEast)],
        caption: "Move with these or the arrows.",
    },
    CompassRow {
        dirs: [Some(Dir::West), None, Some(Dir::East)],
        caption: "Move into an enemy to attack,",
    },
    CompassRow {
        dirs: [Some(Dir::SouthWest), Some(Dir::South), Some(Dir::SouthEast)],
        caption: "or a door to open it. Shift runs.",
    },
];

pub fn lines(keys: &KeyMap, width: usize, front_end: FrontEnd) -> Vec<Line> {
    let mut lines = Vec::new();
    if front_end == FrontEnd::TouchPage {
        lines.extend(Line::wrapped(TOUCH_NOTES, width.min(MAX_NOTES_WIDTH), Style::PLAIN));
        lines.push(Line::default());
        lines.extend(command_lines(keys, width));
        return lines;
    }
    if keys.steers {
        lines.extend(COMPASS_ROWS.iter().map(|row| compass_line(row, keys)));
        lines.push(Line::default());
    }
    lines.extend(command_lines(keys, width));
    lines.push(Line::default());
    lines.extend(Line::wrapped(NOTES, width.min(MAX_NOTES_WIDTH), Style::FAINT));
    lines
}

/// One row of the compasses. There is a compass for each set of characters that moves.
fn compass_line(row: &CompassRow, keys: &KeyMap) -> Line {
    let mut text = String::from("  ");
    for compass in 0..MAX_COMPASSES {
        if Dir::ALL.into_iter().all(|dir| move_char(keys, dir, compass).is_none()) {
            continue;
        }
        for dir in row.dirs {
            match dir.map(|dir| move_char(keys, dir, compass)) {
                Some(Some(key)) => text += &key.to_string(),
                Some(None) => text.push(' '),
                None => text.push('@'),
            }
            text.push(' ');
        }
        text += "  ";
    }
    text.push(' ');
    Line::new(text, Style::KEY).and(row.caption, Style::PLAIN)
}

/// The character that moves in `dir` on this compass. The first compass has each move's first.
fn move_char(keys: &KeyMap, dir: Dir, compass: usize) -> Option<Key> {
    keys.move_keys(dir).iter().copied().filter(|key| matches!(key, Key::Char(_))).nth(compass)
}

/// The commands, in two columns if there is room. They run down the first and then down the second.
fn command_lines(keys: &KeyMap, width: usize) -> Vec<Line> {
    let bindings = keys.listed();
    let columns = if width >= 2 * COLUMN_WIDTH { 2 } else { 1 };
    let rows = bindings.len().div_ceil(columns);

    let mut lines = Vec::new();
    for row in 0..rows {
        let mut line = Line::default();
        for binding in bindings.iter().skip(row).step_by(rows) {
            let gap = if line.0.is_empty() { 0 } else { COLUMN_WIDTH.saturating_sub(line.width()) };
            line = line
                .and(" ".repeat(gap), Style::PLAIN)
                .and(key_column(binding.keys.first().copied(), KEY_WIDTH), Style::KEY)
                .and(&binding.label, Style::PLAIN);
        }
        lines.push(line);
    }
    lines
}
