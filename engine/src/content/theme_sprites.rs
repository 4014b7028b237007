//! Turns a theme's `sprites.toml`, which gives ids their cells of a sprite sheet, into CSS.
//!
//! A sheet is named in one rule, which all of its ids share. A browser then decodes it once, and a
//! cell of the map costs only the rule that gives its place in the sheet.

use super::name_rules::is_name;
use super::theme_classes::id_class;
use super::tree::{TomlNode, TomlValue};
use crate::diagnostic::{Diagnostic, Source, suggest};
use std::sync::Arc;

pub const SPRITES_FILE: &str = "sprites.toml";

/// The most columns, and the most rows, of a sheet.
const MAX_GRID_SIDE: i128 = 1024;
const FILE_KEYS: [&str; 2] = ["setting", "sheet"];
const SHEET_KEYS: [&str; 5] = ["grid", "tile", "field", "item", "monster"];

/// What `sprites.toml` says.
pub(super) struct Sprites {
    /// The start of each selector, which confines it to when the theme's setting is on.
    scope: String,
    pub sheets: Vec<SpriteSheet>,
}

pub(super) struct SpriteSheet {
    /// The name of its file in the theme.
    pub picture: TomlNode,
    columns: u32,
    rows: u32,
    sprites: Vec<Sprite>,
}

struct Sprite {
    /// The class of a cell that shows the thing's glyph.
    class: String,
    /// For a tile, the class of every cell that has it, whatever is drawn over it.
    ground_class: Option<String>,
    column: u32,
    row: u32,
}

impl Sprites {
    pub fn parse(source: &Arc<Source>) -> Result<Self, Diagnostic> {
        let file = TomlNode::parse(source)?;
        check_keys(&file, &FILE_KEYS)?;
        let mut scope = String::new();
        if let Some(setting) = file.get("setting") {
            scope = format!(":where(.{}) ", id_class("setting", full_id(setting)?));
        }
        let mut sheets = Vec::new();
        if let Some(table) = file.get("sheet") {
            for (picture, sheet) in table.expect_table("[sheet.\"tiles.png\"]")? {
                sheets.push(SpriteSheet::read(picture, sheet)?);
            }
        }
        Ok(Self { scope, sheets })
    }

    /// The rules that dim the pictures of cells that are out of sight or out of the light. A shadow
    /// lies under a cell's text, so a glyph keeps the colour that the game gives it.
    pub fn shading_css(&self) -> String {
        let scope = &self.scope;
        format!(
            "{scope}.remembered{{box-shadow:inset 0 0 0 var(--tile-width) #080a14a8}}\n\
             {scope}.unlit{{box-shadow:inset 0 0 0 var(--tile-width) #080a1460}}\n\
             {scope}.remembered::before{{opacity:.5}}\n"
        )
    }

    /// The rules of one sheet, whose picture is at `address`. A tile is its cell's background, and
    /// anything else is drawn over that.
    pub fn sheet_css(&self, sheet: &SpriteSheet, address: &str) -> String {
        let scope = &self.scope;
        let mut pictured = Vec::new();
        let mut rules = String::new();
        for sprite in &sheet.sprites {
            let class = &sprite.class;
            let (selector, shape) = match &sprite.ground_class {
                Some(ground) => (format!("{scope}.{ground}"), ""),
                None => (
                    format!("{scope}.{class}::before"),
                    "content:\"\";float:left;width:100%;height:100%;margin-right:-100%;",
                ),
            };
            let x = percent_along(sprite.column, sheet.columns);
            let y = percent_along(sprite.row, sheet.rows);
            rules += &format!("{selector}{{{shape}background-position:{x}% {y}%}}\n");
            rules += &format!("{scope}.{class}{{-webkit-text-fill-color:transparent}}\n");
            pictured.push(selector);
        }
        if pictured.is_empty() {
            return String::new();
        }
        format!(
            "{}{{background-image:url({address});background-size:{}% {}%}}\n{rules}",
            pictured.join(","),
            sheet.columns * 100,
            sheet.rows * 100,
        )
    }
}

impl SpriteSheet {
    fn read(picture: &TomlNode, table: &TomlNode) -> Result<Self, Diagnostic> {
        check_keys(table, &SHEET_KEYS)?;
        let grid_hint = "write how many cells it has across and down, like `grid = [16, 8]`";
        let Some(grid) = table.get("grid") else {
            let problem = Diagnostic::error("this sheet has no `grid`");
            return Err(problem.at(&picture.location).hint(grid_hint));
        };
        let Some((columns @ 1..=MAX_GRID_SIDE, rows @ 1..=MAX_GRID_SIDE)) = number_pair(grid)
        else {
            let message = format!("expected two numbers from 1 to {MAX_GRID_SIDE}");
            return Err(Diagnostic::error(message).at(&grid.location).hint(grid_hint));
        };

        let mut sprites = Vec::new();
        for (category, ids) in table.entries().iter().filter(|(key, _)| key.text() != "grid") {
            let prefix = if category.text() == "monster" { "actor" } else { category.text() };
            for (id, place) in ids.expect_table("{ \"wolves:wolf\" = [0, 2] }")? {
                let id = full_id(id)?;
                let is_in_grid = |&(column, row): &(i128, i128)| {
                    (0..columns).contains(&column) && (0..rows).contains(&row)
                };
                let Some((column, row)) = number_pair(place).filter(is_in_grid) else {
                    let last = format!("[{}, {}]", columns - 1, rows - 1);
                    return Err(Diagnostic::error("this is not a cell of the sheet")
                        .at(&place.location)
                        .hint(format!("write a column and a row, from [0, 0] to {last}")));
                };
                sprites.push(Sprite {
                    class: id_class(prefix, id),
                    ground_class: (prefix == "tile").then(|| id_class("on", id)),
                    column: column as u32,
                    row: row as u32,
                });
            }
        }
        Ok(Self { picture: picture.clone(), columns: columns as u32, rows: rows as u32, sprites })
    }
}

fn check_keys(table: &TomlNode, known: &[&str]) -> Result<(), Diagnostic> {
    for (key, _) in table.entries() {
        if !known.contains(&key.text()) {
            let problem = Diagnostic::error(format!("unknown key `{}`", key.text()));
            return Err(problem.at(&key.location).hint(suggest(key.text(), known.iter().copied())));
        }
    }
    Ok(())
}

/// A theme may belong to no mod, so it cannot use a bare name. Its ids need not be defined, so that
/// one theme can serve several games.
fn full_id(node: &TomlNode) -> Result<&str, Diagnostic> {
    match node.text().split_once(':') {
        Some((owner, name)) if is_name(owner) && is_name(name) => Ok(node.text()),
        _ => Err(Diagnostic::error("expected an id with its mod")
            .at(&node.location)
            .hint("write it in quotes, like \"wolves:wolf\"")),
    }
}

fn number_pair(node: &TomlNode) -> Option<(i128, i128)> {
    let [first, second] = node.items() else { return None };
    match (&first.value, &second.value) {
        (TomlValue::Integer(first), TomlValue::Integer(second)) => Some((*first, *second)),
        _ => None,
    }
}

/// The `background-position` that shows cell `index` of `count`. At 100%, it shows the last.
fn percent_along(index: u32, count: u32) -> String {
    let millionths = u64::from(index) * 100_000_000 / u64::from(count - 1).max(1);
    format!("{}.{:06}", millionths / 1_000_000, millionths % 1_000_000)
}
