//! Lists what a theme can style, and compares that with what one does style.

use crate::content::{Definitions, Scalar, classes_in_sheet, id_class};
use serde::Serialize;
use shiver_sdk::Id;
use std::collections::BTreeSet;

/// The classes of a cell that stand for no definition.
pub const STATE_CLASSES: [&str; 18] = [
    "cell",
    "tile",
    "field",
    "item",
    "actor",
    "unknown",
    "unlit",
    "remembered",
    "opaque",
    "player",
    "ally",
    "neutral",
    "asleep",
    "wounded",
    "threat",
    "flash",
    "aim",
    "cursor",
];

/// How the classes that stand for definitions begin, other than those of levels.
const PREFIXES: [&str; 8] =
    ["tile-", "on-", "field-", "in-", "item-", "actor-", "game-", "setting-"];

/// A definition that a theme can style.
#[derive(Serialize)]
pub struct StyledThing {
    pub table: &'static str,
    pub id: Id,
    pub classes: Vec<String>,
    /// Whether it is drawn on the map. The classes of the others are on the whole page.
    #[serde(skip)]
    is_on_map: bool,
}

pub struct ThemeCoverage {
    pub things: Vec<StyledThing>,
    /// The classes that the theme names.
    named: BTreeSet<String>,
}

impl ThemeCoverage {
    pub fn new(defs: &Definitions, style_sheet: &str) -> Self {
        let mut things = Vec::new();
        let mut add = |table, id: &Id, prefixes: &[&str], is_on_map| {
            let classes = prefixes.iter().map(|prefix| id_class(prefix, id)).collect();
            things.push(StyledThing { table, id: id.clone(), classes, is_on_map });
        };
        for (id, _) in defs.tiles.iter() {
            add("tile", id, &["tile", "on"], true);
        }
        for (id, _) in defs.fields.iter() {
            add("field", id, &["field", "in"], true);
        }
        for (id, _) in defs.items.iter() {
            add("item", id, &["item"], true);
        }
        for (id, _) in defs.monsters.iter() {
            add("monster", id, &["actor"], true);
        }
        for (id, _) in defs.games.iter() {
            add("game", id, &["game"], false);
        }
        for (id, _) in defs.levels.iter() {
            add("level", id, &["level"], false);
        }
        for (id, def) in defs.settings.iter() {
            if matches!(def.default, Scalar::Flag(_)) {
                add("setting", id, &["setting"], false);
            }
        }
        Self { things, named: classes_in_sheet(style_sheet) }
    }

    /// Whether `thing` is drawn on the map, and the theme names none of its classes.
    pub fn misses(&self, thing: &StyledThing) -> bool {
        thing.is_on_map && thing.classes.iter().all(|class| !self.named.contains(class))
    }

    /// The theme's classes that look like a definition's, and are none's. A level is left out, since
    /// a scenario and each floor of an endless level have classes of their own.
    pub fn unknown_classes(&self) -> Vec<&str> {
        let known: BTreeSet<&String> =
            self.things.iter().flat_map(|thing| &thing.classes).collect();
        let mut unknown = Vec::new();
        for class in &self.named {
            // An id has two parts, so its class has at least two hyphens.
            let has_id = PREFIXES
                .iter()
                .any(|prefix| class.strip_prefix(prefix).is_some_and(|rest| rest.contains('-')));
            if has_id && !known.contains(class) {
                unknown.push(class.as_str());
            }
        }
        unknown
    }
}
