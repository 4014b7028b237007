//! Writes the fewest bytes that turn one frame into the next on a terminal.
//!
//! A change of colour costs more bytes than a move of the cursor does, so the cells are sent
//! grouped by style and not in reading order.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Position;
use ratatui::style::{Color, Modifier};
use std::fmt::{Result, Write};
use unicode_width::UnicodeWidthStr;

/// How far down the cursor is moved with line feeds. Windows returns the carriage with each line
/// feed, so none is used there.
const MAX_LINE_FEEDS: u16 = if cfg!(windows) { 0 } else { 7 };
/// How far left the cursor is moved with backspaces.
const MAX_BACKSPACES: u16 = 3;

/// The style that the terminal gives to the characters that it is sent.
#[derive(Clone, Copy, PartialEq)]
struct CellStyle {
    foreground: Color,
    background: Color,
    modifier: Modifier,
}

impl CellStyle {
    const PLAIN: Self =
        Self { foreground: Color::Reset, background: Color::Reset, modifier: Modifier::empty() };

    fn of(cell: &Cell) -> Self {
        Self { foreground: cell.fg, background: cell.bg, modifier: cell.modifier }
    }
}

/// The output begins and ends in the plain style, and assumes nothing of where the cursor is.
pub fn write_diff(last: &Buffer, next: &Buffer, out: &mut String) -> Result {
    let mut cells = last.diff(next);
    cells.sort_by_key(|(_, _, cell)| {
        (ColorCode::background(cell.bg), cell.modifier.bits(), ColorCode::foreground(cell.fg))
    });

    let mut style = CellStyle::PLAIN;
    // This is where the cursor ought to be. A relative move starts from it only if that is certain.
    let mut cursor = None;
    let mut is_cursor_certain = false;
    for (x, y, cell) in cells {
        let position = Position { x, y };
        if cursor != Some(position) {
            let known_cursor = if is_cursor_certain { cursor } else { None };
            move_cursor(known_cursor, position, out)?;
            is_cursor_certain = true;
        }
        change_style(style, CellStyle::of(cell), out)?;
        style = CellStyle::of(cell);
        out.push_str(cell.symbol());

        // Terminals differ on the width of characters outside ASCII, and on where the cursor goes
        // after the last column.
        is_cursor_certain &= cell.symbol().is_ascii();
        let next_x = x + cell.symbol().width() as u16;
        cursor = if next_x < next.area.width { Some(Position { x: next_x, y }) } else { None };
    }
    change_style(style, CellStyle::PLAIN, out)
}

/// Moves from where the cursor is, if that is known and takes fewer bytes than naming the place.
fn move_cursor(from: Option<Position>, to: Position, out: &mut String) -> Result {
    let absolute = format!("\x1b[{};{}H", to.y + 1, to.x + 1);
    if let Some(from) = from
        && (from.y..=from.y + MAX_LINE_FEEDS).contains(&to.y)
    {
        let mut relative = "\n".repeat((to.y - from.y).into());
        move_along_row(from.x, to.x, &mut relative)?;
        if relative.len() < absolute.len() {
            return out.write_str(&relative);
        }
    }
    out.write_str(&absolute)
}

fn move_along_row(from: u16, to: u16, out: &mut String) -> Result {
    let distance = from.abs_diff(to);
    if to > from {
        return if distance == 1 {
            out.write_str("\x1b[C")
        } else {
            write!(out, "\x1b[{distance}C")
        };
    }
    if distance > MAX_BACKSPACES {
        return write!(out, "\x1b[{distance}D");
    }
    for _ in 0..distance {
        out.push('\x08');
    }
    Ok(())
}

/// Writes one SGR (Select Graphic Rendition) sequence, with only the parameters that are needed.
fn change_style(mut from: CellStyle, to: CellStyle, out: &mut String) -> Result {
    if from == to {
        return Ok(());
    }
    let mut parameters: Vec<u8> = Vec::new();
    // A modifier is turned off by resetting everything.
    if to == CellStyle::PLAIN || !to.modifier.contains(from.modifier) {
        parameters.push(0);
        from = CellStyle::PLAIN;
    }
    let added = to.modifier - from.modifier;
    if added.contains(Modifier::BOLD) {
        parameters.push(1);
    }
    if added.contains(Modifier::DIM) {
        parameters.push(2);
    }
    if added.contains(Modifier::UNDERLINED) {
        parameters.push(4);
    }
    if added.contains(Modifier::REVERSED) {
        parameters.push(7);
    }
    if to.foreground != from.foreground {
        parameters.extend(ColorCode::foreground(to.foreground).parameters());
    }
    if to.background != from.background {
        parameters.extend(ColorCode::background(to.background).parameters());
    }
    let parameters: Vec<String> = parameters.iter().map(u8::to_string).collect();
    write!(out, "\x1b[{}m", parameters.join(";"))
}

/// The SGR parameters that select a colour.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct ColorCode {
    /// Only the first `len` of these are sent.
    padded: [u8; 5],
    len: usize,
}

impl ColorCode {
    fn foreground(color: Color) -> Self {
        let parameter = match color {
            Color::Rgb(red, green, blue) => {
                return Self { padded: [38, 2, red, green, blue], len: 5 };
            }
            Color::Indexed(index) => return Self { padded: [38, 5, index, 0, 0], len: 3 },
            Color::Black => 30,
            Color::Red => 31,
            Color::Green => 32,
            Color::Yellow => 33,
            Color::Blue => 34,
            Color::Magenta => 35,
            Color::Cyan => 36,
            Color::Gray => 37,
            Color::Reset => 39,
            Color::DarkGray => 90,
            Color::LightRed => 91,
            Color::LightGreen => 92,
            Color::LightYellow => 93,
            Color::LightBlue => 94,
            Color::LightMagenta => 95,
            Color::LightCyan => 96,
            Color::White => 97,
        };
        Self { padded: [parameter, 0, 0, 0, 0], len: 1 }
    }

    /// A background is selected like a foreground, with 10 added to the first parameter.
    fn background(color: Color) -> Self {
        let mut code = Self::foreground(color);
        code.padded[0] += 10;
        code
    }

    fn parameters(&self) -> &[u8] {
        &self.padded[..self.len]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use ratatui::layout::Rect;
    use ratatui::style::Style;
    use shiver_sdk::Dice;

    #[test]
    fn a_terminal_comes_to_show_each_frame() {
        let dice = Dice::new(1);
        let area = Rect::new(0, 0, 12, 9);
        let colors = [
            (Color::Reset, vt100::Color::Default),
            (Color::LightRed, vt100::Color::Idx(9)),
            (Color::Indexed(200), vt100::Color::Idx(200)),
            (Color::Rgb(1, 2, 3), vt100::Color::Rgb(1, 2, 3)),
        ];
        let shown = |color| colors.iter().find(|(sent, _)| *sent == color).unwrap().1;
        let mut terminal = vt100::Parser::new(9.try_into().unwrap(), 12.try_into().unwrap(), 0);
        let mut last = Buffer::empty(area);
        for _ in 0..300 {
            let mut next = last.clone();
            for _ in 0..dice.roll(0..=40) {
                let color = || dice.pick(&colors).unwrap().0;
                let flags = [Modifier::empty(), Modifier::BOLD, Modifier::REVERSED];
                let style = Style::reset().fg(color()).bg(color());
                next[(dice.roll(0..=11) as u16, dice.roll(0..=8) as u16)]
                    .set_char(*dice.pick(&['a', '#', '×']).unwrap())
                    .set_style(style.add_modifier(*dice.pick(&flags).unwrap()));
            }
            let mut out = String::new();
            write_diff(&last, &next, &mut out).unwrap();
            terminal.process(out.as_bytes());
            for at in area.positions().filter(|&at| next[at].symbol() != " ") {
                let cell = &next[at];
                let actual = terminal.screen().cell(at.y, at.x).unwrap();
                assert_eq!(actual.contents(), cell.symbol());
                assert_eq!(actual.fgcolor(), shown(cell.fg));
                assert_eq!(actual.bgcolor(), shown(cell.bg));
                assert_eq!(actual.bold(), cell.modifier.contains(Modifier::BOLD));
                assert_eq!(actual.inverse(), cell.modifier.contains(Modifier::REVERSED));
            }
            last = next;
        }
    }
}
