//! Which kind of tile, item or monster a cell is said to show, for a theme to go by.

use crate::content::Table;
use shiver_sdk::{Id, Text};
use std::collections::HashMap;

/// The kinds that one table's things seem to be.
pub struct Kinds<'a, T> {
    table: &'a Table<T>,
    found: HashMap<(&'a Id, &'a Text), Option<Id>>,
}

impl<'a, T: Clone> Kinds<'a, T> {
    pub fn of(table: &'a Table<T>) -> Self {
        Self { table, found: HashMap::new() }
    }

    /// What the player takes a thing of `kind` for, knowing only its `name`. An id must not give a
    /// disguise away, so a secret door that is called "wall" is the kind that has that name.
    pub fn seeming(&mut self, kind: &'a Id, name: &'a Text) -> Option<Id> {
        let find = || {
            let namesakes = self.table.iter().filter(|(_, def)| def.about.name == *name);
            let rank = |id: &&Id| (id.name().replace('_', " ") != **name, *id != kind);
            namesakes.map(|(id, _)| id).min_by_key(rank).cloned()
        };
        self.found.entry((kind, name)).or_insert_with(find).clone()
    }
}
