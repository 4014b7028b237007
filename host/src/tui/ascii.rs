//! Turns a frame into ASCII, for a terminal or a font that has nothing else.

use ratatui::buffer::Buffer;

/// Whether the locale says that the terminal does not take UTF-8. With none set, it is taken to.
pub fn is_locale_ascii() -> bool {
    let names = ["LC_ALL", "LC_CTYPE", "LANG"];
    let mut values = names.into_iter().filter_map(|name| std::env::var(name).ok());
    let Some(locale) = values.find(|value| !value.is_empty()) else { return false };
    let encoding = locale.split_once('.').map(|(_, encoding)| encoding.to_ascii_lowercase());
    matches!(&*locale, "C" | "POSIX") || encoding.is_some_and(|name| !name.starts_with("utf"))
}

/// Each cell keeps its column, so one character stands for one.
pub fn make_ascii(frame: &mut Buffer) {
    for cell in &mut frame.content {
        if !cell.symbol().is_ascii() {
            cell.set_char(cell.symbol().chars().next().map_or(' ', ascii_for));
        }
    }
}

/// The character that is drawn in place of `c`.
pub fn ascii_for(c: char) -> char {
    match c {
        '╭' | '╮' | '╰' | '╯' => '+',
        '─' | '░' => '-',
        '│' => '|',
        '█' | '▲' | '♣' => '#',
        '≈' => '}',
        '§' => ';',
        '†' => ')',
        '·' => '.',
        '○' => '0',
        '¤' => '*',
        _ => {
            let spelling = deunicode::deunicode_char(c).unwrap_or_default();
            spelling.chars().find(|c| !c.is_ascii_control()).unwrap_or('?')
        }
    }
}
