//! The README's picture, which is the real program's screen. `BLESS=1 cargo test picture` takes it again.

use super::tty::Tty;
use crate::rig::{Folder, assert_snapshot};
use std::fmt::Write;

const SEED_AND_TURN: &str = "--seed 2 --turns 1242";
const CELL_WIDTH: u16 = 10;
const CELL_HEIGHT: u16 = 20;

fn hex(color: vt100::Color) -> Option<String> {
    let vt100::Color::Rgb(red, green, blue) = color else { return None };
    Some(format!("#{red:02x}{green:02x}{blue:02x}"))
}

fn svg(screen: &vt100::Screen) -> String {
    let mut backgrounds = String::new();
    let mut glyphs = String::new();
    for row in 0..24 {
        let cells: Vec<_> = (0..80)
            .map(|column| (column * CELL_WIDTH, screen.cell(row, column).unwrap()))
            .collect();
        let y = row * CELL_HEIGHT;
        for run in cells.chunk_by(|(_, a), (_, b)| a.bgcolor() == b.bgcolor()) {
            if let Some(fill) = hex(run[0].1.bgcolor()) {
                let x = run[0].0;
                let width = run.len() as u16 * CELL_WIDTH;
                write!(
                    backgrounds,
                    r#"<rect x="{x}" y="{y}" width="{width}" height="{CELL_HEIGHT}" fill="{fill}"/>"#
                )
                .unwrap();
            }
        }
        let inked: Vec<_> =
            cells.iter().filter(|(_, cell)| !cell.contents().trim().is_empty()).collect();
        for run in
            inked.chunk_by(|(_, a), (_, b)| (a.fgcolor(), a.bold()) == (b.fgcolor(), b.bold()))
        {
            let places: Vec<String> = run.iter().map(|(x, _)| x.to_string()).collect();
            let text: String = run
                .iter()
                .map(|(_, cell)| cell.contents().replace('&', "&amp;").replace('<', "&lt;"))
                .collect();
            let fill = hex(run[0].1.fgcolor()).unwrap_or("#d8d8d8".into());
            let weight = if run[0].1.bold() { 700 } else { 400 };
            writeln!(
                glyphs,
                r#"<text x="{}" y="{}" fill="{fill}" font-weight="{weight}">{text}</text>"#,
                places.join(" "),
                y + 15
            )
            .unwrap();
        }
    }
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-12 -12 824 504" font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="16.6">
<rect x="-12" y="-12" width="824" height="504" rx="8" fill="#08080c"/>
<g shape-rendering="crispEdges">{backgrounds}</g>
{glyphs}</svg>
"##
    )
}

#[test]
fn the_picture_is_the_game_as_it_is() {
    let mut folder = Folder::new();
    folder.variables.push(("COLORTERM", "truecolor"));
    folder
        .write("home/settings.toml", "hints = false")
        .json(&format!("run --bot tactician {SEED_AND_TURN} --save a"));
    assert_snapshot(
        "docs/lamp.svg",
        &svg(Tty::start(&folder, "--save a").settles_on("x exit").parser.screen()),
    );
}
