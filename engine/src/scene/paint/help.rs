//! The help screen, made from the keys as they are bound.

use super::panels::keyed;
use crate::scene::{Key, KeyMap, Line, Style};
use shiver_sdk::Dir;

pub fn lines(keys: &KeyMap, is_watched: bool, width: usize) -> Vec<Line> {
    let mut lines = if is_watched { Vec::new() } else { moves(keys) };
    let (bindings, columns) = (keys.listed(), if width >= 70 { 2 } else { 1 });
    let rows = bindings.len().div_ceil(columns);
    lines.extend((0..rows).map(|row| {
        bindings.iter().skip(row).step_by(rows).fold(Line::default(), |line, binding| {
            let gap = " ".repeat(if line.0.is_empty() {
                0
            } else {
                35_usize.saturating_sub(line.width())
            });
            keyed(line.and(gap, Style::PLAIN), binding.keys.first().copied(), 5)
                .and(&binding.label, Style::PLAIN)
        })
    }));
    lines.push(Line::default());
    let notes = "A cell marked × is about to be struck. Click to go or to aim, and point to look. Every turn is saved as it is played.";
    lines.extend(Line::wrapped(notes, width.min(68), Style::FAINT));
    lines
}

/// A compass for each set of characters that moves.
fn moves(keys: &KeyMap) -> Vec<Line> {
    use Dir::*;
    let nth = |dir: Option<Dir>, n: usize| {
        let Some(dir) = dir else { return Some("@".into()) };
        let characters =
            keys.moves()[dir as usize].keys.iter().filter(|key| matches!(key, Key::Char(_)));
        characters.map(Key::to_string).nth(n)
    };
    let rows = [
        ([Some(NorthWest), Some(North), Some(NorthEast)], "Move with these or the arrows."),
        ([Some(West), None, Some(East)], "Move into an enemy to attack,"),
        ([Some(SouthWest), Some(South), Some(SouthEast)], "or a door to open it. Shift runs."),
    ];
    let sets = (0..3).filter(|&n| Dir::ALL.into_iter().any(|dir| nth(Some(dir), n).is_some()));
    let line = |(dirs, words): ([Option<Dir>; 3], &str)| {
        let row = |n| dirs.map(|dir| nth(dir, n).unwrap_or(" ".into())).join(" ") + "   ";
        Line::new(format!("  {} ", sets.clone().map(row).collect::<String>()), Style::KEY)
            .and(words, Style::PLAIN)
    };
    rows.into_iter().map(line).chain([Line::default()]).collect()
}
