//! Maps drawn in text, and the legends that give their characters a meaning.

use super::values::announced;
use super::{
    ACTORS_PER_LEVEL, Brain, FactionDef, Glyph, ItemDef, MAP_SIDE, MonsterDef, Num, Ref, TileDef,
};
use crate::diagnostic::{Diagnostic, Location};
use serde::{Deserialize, Serialize};
use shiver_sdk::abi::Layout;
use shiver_sdk::{Cell, Grid, GroupId, Id, Pos, Rect, Spawn};
use std::collections::BTreeMap;

/// What each character of a map stands for.
pub type Legend = BTreeMap<Glyph, Mark>;

/// A legend's entry. In data a plain name is short for the table that names just that.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, remote = "Self")]
pub struct Mark {
    pub tile: Option<Ref<TileDef>>,
    pub monster: Option<Ref<MonsterDef>>,
    pub item: Option<Ref<ItemDef>>,
    pub asleep: Option<bool>,
    pub hidden: Option<bool>,
    pub faction: Option<Ref<FactionDef>>,
    pub brain: Option<Ref<Brain>>,
    pub group: Option<Num<1, 10_000>>,
    pub hp: Option<Num<1, 2_000_000_000>>,
    pub items: Vec<Ref<ItemDef>>,
}

impl Serialize for Mark {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for Mark {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(transparent)]
        struct Table(#[serde(with = "Mark")] Mark);

        announced(deserializer, "mark").map(|Table(mark)| mark)
    }
}

impl Mark {
    fn spawn(&self, pos: Pos) -> Option<Spawn> {
        let mut spawn = Spawn::new(&self.monster.as_ref()?.0, pos);
        (spawn.asleep, spawn.hidden) = (self.asleep, self.hidden);
        spawn.faction = self.faction.as_deref().cloned();
        spawn.brain = self.brain.as_deref().cloned();
        spawn.group = self.group.map(|group| GroupId(group.0 as u32));
        spawn.hp = self.hp.map(|hp| hp.0);
        spawn.items = self.items.iter().map(|item| item.0.clone()).collect();
        Some(spawn)
    }
}

/// A map as it was written.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Drawing(String);

/// What is wrong with a drawing, and in which cell.
pub struct Flaw(Diagnostic, Option<Pos>);

impl Drawing {
    /// Its rows, without blank lines around them, their shared indentation or trailing spaces.
    pub fn rows(&self) -> Vec<&str> {
        let lines = self.0.trim_end().lines().map(str::trim_end);
        let rows: Vec<&str> = lines.skip_while(|line| line.is_empty()).collect();
        let indent = |row: &&str| row.len() - row.trim_start_matches([' ', '\t']).len();
        let shared = rows.iter().filter(|row| !row.is_empty()).map(indent).min().unwrap_or(0);
        rows.into_iter().map(|row| row.get(shared..).unwrap_or_default()).collect()
    }

    /// The level that it shows. `legends` are tried in order, and `@` marks the start.
    pub fn layout(&self, legends: [&Legend; 2], ground: &Id) -> Result<Layout, Flaw> {
        let flaw =
            |message: String, hint: &str, pos| Flaw(Diagnostic::error(message).hint(hint), pos);
        let rows = self.rows();
        let widest = rows.iter().map(|row| row.chars().count()).max().unwrap_or(0);
        if rows.is_empty() {
            return Err(flaw("the map is empty".into(), "draw at least one cell", None));
        }
        if widest.max(rows.len()) > MAP_SIDE as usize {
            let message = format!(
                "the map is {widest} × {}, over the limit of {MAP_SIDE} × {MAP_SIDE}",
                rows.len()
            );
            return Err(flaw(message, "draw a smaller one", None));
        }
        let mark = |c| legends.iter().find_map(|legend| legend.get(&Glyph(c)));
        // Editors strip trailing spaces, so where a space means something, short rows end in them.
        let width = if mark(' ').is_some() { widest } else { rows[0].chars().count() };
        let bounds = Rect::new(0, 0, width as i32, rows.len() as i32);
        let mut layout = Layout { cells: Grid::filled(bounds, 0), ..Layout::default() };
        let (bare, mut indices) = (Mark::default(), BTreeMap::new());
        for (row, y) in rows.iter().zip(0..) {
            let length = row.chars().count();
            if length != width && mark(' ').is_none() {
                let message = format!("this row is {length} cells wide, and the first is {width}");
                return Err(flaw(
                    message,
                    "make every row as wide, and indent them alike",
                    Some(Pos::new(0, y)),
                ));
            }
            for (c, x) in row.chars().chain(std::iter::repeat(' ')).zip(0..bounds.width) {
                let pos = Pos::new(x, y);
                if c == '@' && layout.start.replace(pos).is_some() {
                    return Err(flaw(
                        "the map has a second `@`".into(),
                        "there is one player",
                        Some(pos),
                    ));
                }
                let Some(mark) = mark(c).or((c == '@').then_some(&bare)) else {
                    let hint = format!("add `{:?} = \"mod:name\"` to the legend", c.to_string());
                    return Err(flaw(format!("`{c}` is not in the legend"), &hint, Some(pos)));
                };
                let cell = || Cell::of(mark.tile.as_deref().unwrap_or(ground));
                layout.cells[pos] =
                    *indices.entry(c).or_insert_with(|| layout.palette_index(cell()).unwrap_or(0));
                layout.monsters.extend(mark.spawn(pos));
                layout.items.extend(mark.item.iter().map(|item| (pos, item.0.clone())));
                if layout.monsters.len() > ACTORS_PER_LEVEL {
                    let message = "the map is over the limit of 10,000 actors a level".into();
                    return Err(flaw(message, "draw fewer monsters", Some(pos)));
                }
            }
        }
        Ok(layout)
    }

    /// `flaw` as an error at its cell of the string at `place`.
    pub fn locate(&self, Flaw(problem, pos): Flaw, place: &Location) -> Diagnostic {
        let find = |pos: Pos| {
            let (rows, written) = (self.rows(), place.text());
            let mut span = 0..written.len() - written.trim_start_matches(['"', '\'']).len();
            for row in rows.get(..=pos.y as usize)? {
                let start = span.end + written[span.end..].find(row)?;
                span = start..start + row.len();
            }
            let (at, c) =
                rows[pos.y as usize].char_indices().nth(pos.x as usize).unwrap_or((0, ' '));
            Some(place.part(span.start + at..span.start + at + c.len_utf8()))
        };
        problem.at(&pos.and_then(find).unwrap_or_else(|| place.clone()))
    }
}

impl Flaw {
    pub fn brief(&self) -> String {
        self.0.brief()
    }
}
