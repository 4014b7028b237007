//! Maps drawn in text, and the legends that give their characters a meaning.

use super::items::ItemDef;
use super::monsters::{FactionDef, MonsterDef};
use super::tiles::TileDef;
use crate::content::limits::{ACTORS_PER_LEVEL, ITEMS_PER_LEVEL, MAP_SIDE};
use crate::content::values::{Brain, Glyph, LevelName, Num, Ref, deserialize_tagged};
use crate::diagnostic::{Diagnostic, Location};
use schemars::{JsonSchema, Schema, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use shiver_sdk::abi::Layout;
use shiver_sdk::{Cell, Grid, GroupId, Id, Pos, Rect, Spawn};
use std::collections::BTreeMap;

/// What each character of a map stands for.
pub type Legend = BTreeMap<Glyph, LegendEntry>;

/// This says what one character of a map stands for. The name of a monster, a tile or an item is
/// short for a table with only that key.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
// `remote = "Self"` makes the derived code into plain functions, which the impls below call.
#[serde(default, remote = "Self")]
#[schemars(transform = allow_plain_name)]
pub struct LegendEntry {
    /// The cell is this tile. The default is the game's `ground`.
    pub tile: Option<Ref<TileDef>>,
    /// The cell's stairs lead to this level, in place of the usual one.
    pub leads_to: Option<Ref<LevelName>>,
    /// This monster stands in the cell.
    pub monster: Option<Ref<MonsterDef>>,
    /// This item lies in the cell.
    pub item: Option<Ref<ItemDef>>,
    /// This says whether the monster starts asleep, whatever its definition says.
    pub asleep: Option<bool>,
    /// This says whether the monster starts hidden, whatever its definition says.
    pub hidden: Option<bool>,
    /// The monster has this faction in place of its own.
    pub faction: Option<Ref<FactionDef>>,
    /// The monster has this brain in place of its own.
    pub brain: Option<Ref<Brain>>,
    /// Monsters that have the same number here form one group.
    pub group: Option<Num<1, 10_000>>,
    /// The monster starts with this many hit points.
    pub hp: Option<Num<1, 2_000_000_000>>,
    /// The monster carries these items.
    pub items: Vec<Ref<ItemDef>>,
}

fn allow_plain_name(table: &mut Schema) {
    *table = json_schema!({ "anyOf": [{ "type": "string" }, table] });
}

impl Serialize for LegendEntry {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for LegendEntry {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(transparent)]
        struct LongForm(#[serde(with = "LegendEntry")] LegendEntry);

        let LongForm(entry) = deserialize_tagged(deserializer, Self::TAG)?;
        Ok(entry)
    }
}

impl LegendEntry {
    /// Tells the reader of mods' data to turn a plain name into the table that it is short for.
    pub(in crate::content) const TAG: &str = "legend entry";

    fn cell(&self, ground: &Id) -> Cell {
        let mut cell = Cell::of(self.tile.as_deref().unwrap_or(ground));
        cell.leads_to = self.leads_to.as_deref().cloned();
        cell
    }

    /// The monster that it places at `pos`, if it has one.
    fn spawn(&self, pos: Pos) -> Option<Spawn> {
        let monster = self.monster.as_ref()?;
        let mut spawn = Spawn::new(&monster.0, pos);
        spawn.asleep = self.asleep;
        spawn.hidden = self.hidden;
        spawn.faction = self.faction.as_deref().cloned();
        spawn.brain = self.brain.as_deref().cloned();
        spawn.group = self.group.map(|group| GroupId(group.0 as u32));
        spawn.hp = self.hp.map(|hp| hp.0);
        spawn.items = self.items.iter().map(|item| item.0.clone()).collect();
        Some(spawn)
    }
}

/// A map as it was written.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Drawing(String);

/// What an `@` in a drawing is.
#[derive(Clone, Copy, PartialEq)]
enum AtSign {
    /// It marks where the player starts, on whatever a legend says of it.
    Start,
    /// It is like any other character, except that one may be left out of the legends.
    Ordinary,
}

/// What is wrong with a drawing.
pub struct DrawingError {
    problem: Diagnostic,
    /// The cell at fault, unless the fault is with the whole drawing.
    cell: Option<Pos>,
}

impl DrawingError {
    fn whole(message: impl Into<String>, hint: &str) -> Self {
        Self { problem: Diagnostic::error(message).hint(hint), cell: None }
    }

    fn at(cell: Pos, message: impl Into<String>, hint: &str) -> Self {
        Self { problem: Diagnostic::error(message).hint(hint), cell: Some(cell) }
    }

    /// The message and the hint in one line.
    pub fn brief(&self) -> String {
        self.problem.brief()
    }
}

impl Drawing {
    /// Its rows, without the blank lines around them, their shared indentation or trailing spaces.
    pub fn rows(&self) -> Vec<&str> {
        let lines = self.0.trim_end().lines().map(str::trim_end);
        let rows: Vec<&str> = lines.skip_while(|line| line.is_empty()).collect();

        let indent_of = |row: &&str| row.len() - row.trim_start_matches([' ', '\t']).len();
        let indent = rows.iter().filter(|row| !row.is_empty()).map(indent_of).min().unwrap_or(0);
        rows.into_iter().map(|row| row.get(indent..).unwrap_or_default()).collect()
    }

    /// The level that it shows. The `legends` are tried in order, and `@` marks the start.
    pub fn layout(&self, legends: [&Legend; 2], ground: &Id) -> Result<Layout, DrawingError> {
        self.lay_out(legends, ground, AtSign::Start)
    }

    /// The part of a level that it shows. That has no start, so `@` means what the `legends` say.
    pub(super) fn layout_without_start(
        &self,
        legends: [&Legend; 2],
        ground: &Id,
    ) -> Result<Layout, DrawingError> {
        let layout = self.lay_out(legends, ground, AtSign::Ordinary)?;
        Ok(Layout { start: None, ..layout })
    }

    fn lay_out(
        &self,
        legends: [&Legend; 2],
        ground: &Id,
        at_sign: AtSign,
    ) -> Result<Layout, DrawingError> {
        let rows = self.rows();
        let widest = rows.iter().map(|row| row.chars().count()).max().unwrap_or(0);
        check_size(widest, rows.len())?;

        let look_up = |character| legends.iter().find_map(|legend| legend.get(&Glyph(character)));
        // Editors strip trailing spaces. So if a space means something, short rows are padded.
        let pads_rows = look_up(' ').is_some();
        let width = if pads_rows { widest } else { rows[0].chars().count() };
        let bounds = Rect::new(0, 0, width as i32, rows.len() as i32);

        let mut layout = Layout { cells: Grid::filled(bounds, 0), ..Layout::default() };
        let mut palette_indices = BTreeMap::new();
        let bare_ground = LegendEntry::default();
        for (row, y) in rows.iter().zip(0..) {
            let length = row.chars().count();
            if length != width && !pads_rows {
                let message = format!("this row is {length} cells wide, and the first is {width}");
                let hint = "make every row as wide, and indent them alike";
                return Err(DrawingError::at(Pos::new(0, y), message, hint));
            }

            let padded = row.chars().chain(std::iter::repeat(' '));
            for (character, x) in padded.zip(0..bounds.width) {
                let pos = Pos::new(x, y);
                let is_first_at_sign = character == '@' && layout.start.is_none();
                if is_first_at_sign {
                    layout.start = Some(pos);
                } else if character == '@' && at_sign == AtSign::Start {
                    let message = "the map has a second `@`";
                    return Err(DrawingError::at(pos, message, "there is one player"));
                }

                let entry = match look_up(character) {
                    Some(entry) => entry,
                    None if is_first_at_sign => &bare_ground,
                    None => return Err(not_in_legend(character, pos)),
                };
                let palette_index = *palette_indices
                    .entry(character)
                    .or_insert_with(|| layout.palette_index(entry.cell(ground)).unwrap_or(0));
                layout.cells[pos] = palette_index;
                place_contents(&mut layout, entry, pos)?;
            }
        }
        Ok(layout)
    }

    /// Turns `error` into a diagnostic that points at its cell. `string` is where the drawing is
    /// written.
    pub fn locate(&self, error: DrawingError, string: &Location) -> Diagnostic {
        let cell = error.cell.and_then(|pos| self.location_of_cell(pos, string));
        error.problem.at(cell.as_ref().unwrap_or(string))
    }

    /// Finds each row in turn in the written string. This fails if escapes have changed a row.
    fn location_of_cell(&self, pos: Pos, string: &Location) -> Option<Location> {
        let rows = self.rows();
        let written = string.text();

        let opening_quotes = written.len() - written.trim_start_matches(['"', '\'']).len();
        let mut row_start = 0;
        let mut row_end = opening_quotes;
        for row in rows.get(..=pos.y as usize)? {
            row_start = row_end + written[row_end..].find(row)?;
            row_end = row_start + row.len();
        }

        let row = rows[pos.y as usize];
        let (offset, character) = row.char_indices().nth(pos.x as usize).unwrap_or((0, ' '));
        let start = row_start + offset;
        Some(string.part(start..start + character.len_utf8()))
    }
}

fn check_size(width: usize, height: usize) -> Result<(), DrawingError> {
    if height == 0 {
        return Err(DrawingError::whole("the map is empty", "draw at least one cell"));
    }
    if width.max(height) > MAP_SIDE as usize {
        let message =
            format!("the map is {width} × {height}, over the limit of {MAP_SIDE} × {MAP_SIDE}");
        return Err(DrawingError::whole(message, "draw a smaller one"));
    }
    Ok(())
}

fn not_in_legend(character: char, pos: Pos) -> DrawingError {
    let hint = format!("add `{:?} = \"mod:name\"` to the legend", character.to_string());
    DrawingError::at(pos, format!("`{character}` is not in the legend"), &hint)
}

/// Adds the monster and the item of `entry`, if it has them.
fn place_contents(layout: &mut Layout, entry: &LegendEntry, pos: Pos) -> Result<(), DrawingError> {
    if let Some(spawn) = entry.spawn(pos) {
        layout.monsters.push(spawn);
    }
    if let Some(item) = &entry.item {
        layout.items.push((pos, item.0.clone()));
    }
    if layout.monsters.len() > ACTORS_PER_LEVEL {
        let message = "the map is over the limit of 10,000 actors a level";
        return Err(DrawingError::at(pos, message, "draw fewer monsters"));
    }
    if layout.items.len() > ITEMS_PER_LEVEL {
        let message = "the map is over the limit of 100,000 items a level";
        return Err(DrawingError::at(pos, message, "draw fewer items"));
    }
    Ok(())
}
