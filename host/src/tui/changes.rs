//! The fewest bytes that turn one frame into the next.
//!
//! Colours cost more to send than moves do, so the cells go by style and not in reading order.

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};
use std::fmt::{Result, Write};
use unicode_width::UnicodeWidthStr;

type Pen = (Color, Color, Modifier);

const PLAIN: Pen = (Color::Reset, Color::Reset, Modifier::empty());

/// It begins and ends with the plain style, and assumes nothing of where the cursor is.
pub fn changes(last: &Buffer, next: &Buffer, out: &mut String) -> Result {
    let pen = |cell: &Cell| (cell.fg, cell.bg, cell.modifier);
    let mut cells = last.diff(next);
    cells.sort_by_key(|(_, _, cell)| (cell.modifier.bits(), code(cell.bg), code(cell.fg)));
    let (mut held, mut cursor, mut is_exact) = (PLAIN, None, false);
    for (x, y, cell) in cells {
        if cursor != Some((x, y)) {
            travel(cursor.filter(|_| is_exact), (x, y), out)?;
            is_exact = true;
        }
        restyle(std::mem::replace(&mut held, pen(cell)), pen(cell), out)?;
        out.push_str(cell.symbol());
        // Terminals differ on the width of other letters, and on what follows the last column.
        is_exact &= cell.symbol().is_ascii();
        cursor = Some((x + cell.symbol().width() as u16, y)).filter(|&(x, _)| x < next.area.width);
    }
    restyle(held, PLAIN, out)
}

fn travel(from: Option<(u16, u16)>, (x, y): (u16, u16), out: &mut String) -> Result {
    // Windows returns the carriage with each line feed.
    let most_down = if cfg!(windows) { 0 } else { 3 };
    let is_near = |&(_, row): &(u16, u16)| (row..=row + most_down).contains(&y);
    let Some((column, row)) = from.filter(is_near) else {
        return write!(out, "\x1b[{};{}H", y + 1, x + 1);
    };
    out.extend((row..y).map(|_| '\n'));
    match i32::from(x) - i32::from(column) {
        back @ -3..=0 => (back..0).try_for_each(|_| out.write_char('\x08')),
        back @ ..0 => write!(out, "\x1b[{}D", -back),
        1 => out.write_str("\x1b[C"),
        on => write!(out, "\x1b[{on}C"),
    }
}

/// The parameters that select it as a foreground, and how many there are.
fn code(color: Color) -> ([u8; 5], usize) {
    use Color::*;
    let dark = [Black, Red, Green, Yellow, Blue, Magenta, Cyan, Gray].into_iter().zip(30..);
    let light =
        [DarkGray, LightRed, LightGreen, LightYellow, LightBlue, LightMagenta, LightCyan, White];
    match color {
        Rgb(red, green, blue) => ([38, 2, red, green, blue], 5),
        Indexed(index) => ([38, 5, index, 0, 0], 3),
        _ => {
            let basic = dark.chain(light.into_iter().zip(90..)).find(|&(it, _)| it == color);
            ([basic.map_or(39, |(_, code)| code), 0, 0, 0, 0], 1)
        }
    }
}

fn restyle(mut from: Pen, to: Pen, out: &mut String) -> Result {
    if from == to {
        return Ok(());
    }
    let mut codes = Vec::new();
    if to == PLAIN || !to.2.contains(from.2) {
        from = PLAIN;
        codes.push(0);
    }
    let flags = [(Modifier::BOLD, 1), (Modifier::DIM, 2), (Modifier::REVERSED, 7)];
    codes.extend(flags.iter().filter(|(flag, _)| (to.2 - from.2).contains(*flag)).map(|it| it.1));
    for (old, new, offset) in [(from.0, to.0, 0), (from.1, to.1, 10)] {
        let (mut code, length) = code(new);
        code[0] += offset;
        codes.extend(&code[..if old == new { 0 } else { length }]);
    }
    write!(out, "\x1b[{}m", Vec::from_iter(codes.iter().map(u8::to_string)).join(";"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use ratatui::layout::Rect;
    use ratatui::style::Style;
    use shiver_sdk::Dice;

    #[test]
    fn a_terminal_comes_to_show_each_frame() {
        let (dice, area) = (Dice::new(1), Rect::new(0, 0, 12, 9));
        let colors = [
            (Color::Reset, vt100::Color::Default),
            (Color::LightRed, vt100::Color::Idx(9)),
            (Color::Indexed(200), vt100::Color::Idx(200)),
            (Color::Rgb(1, 2, 3), vt100::Color::Rgb(1, 2, 3)),
        ];
        let shown = |color| colors.iter().find(|it| it.0 == color).unwrap().1;
        let mut terminal = vt100::Parser::new(9.try_into().unwrap(), 12.try_into().unwrap(), 0);
        let mut last = Buffer::empty(area);
        for _ in 0..300 {
            let (mut next, mut out) = (last.clone(), String::new());
            for _ in 0..dice.roll(0..=40) {
                let color = || dice.pick(&colors).unwrap().0;
                let flags = [Modifier::empty(), Modifier::BOLD, Modifier::REVERSED];
                let style = Style::reset().fg(color()).bg(color());
                next[(dice.roll(0..=11) as u16, dice.roll(0..=8) as u16)]
                    .set_char(*dice.pick(&['a', '#', '×']).unwrap())
                    .set_style(style.add_modifier(*dice.pick(&flags).unwrap()));
            }
            changes(&last, &next, &mut out).unwrap();
            terminal.process(out.as_bytes());
            for at in area.positions().filter(|&at| next[at].symbol() != " ") {
                let (cell, it) = (&next[at], terminal.screen().cell(at.y, at.x).unwrap());
                let has = |flag| cell.modifier.contains(flag);
                assert_eq!(it.contents(), cell.symbol());
                assert_eq!((it.fgcolor(), it.bgcolor()), (shown(cell.fg), shown(cell.bg)));
                assert_eq!(
                    (it.bold(), it.inverse()),
                    (has(Modifier::BOLD), has(Modifier::REVERSED))
                );
            }
            last = next;
        }
    }
}
