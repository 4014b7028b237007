//! Which kind of tile, item or monster a cell is said to show, for a theme to go by.

use crate::content::Table;
use shiver_sdk::{Id, Text};
use std::collections::HashMap;

/// A thing's true kind, and its name.
type Named<'a> = (&'a Id, &'a Text);

/// The kinds that one table's things seem to be.
pub struct Kinds<'a, T> {
    table: &'a Table<T>,
    found: HashMap<Named<'a>, Option<&'a Id>>,
    /// The last question and its answer, which is mostly that for the next cell too.
    last: Option<(Named<'a>, Option<&'a Id>)>,
}

impl<'a, T: Clone> Kinds<'a, T> {
    pub fn of(table: &'a Table<T>) -> Self {
        Self { table, found: HashMap::new(), last: None }
    }

    /// What the player takes a thing of `kind` for, knowing only its `name`. An id must not give a
    /// disguise away, so a secret door that is called "wall" is the kind that has that name.
    pub fn seeming(&mut self, kind: &'a Id, name: &'a Text) -> Option<Id> {
        let find = || {
            let namesakes = self.table.iter().filter(|(_, def)| def.about.name == *name);
            let rank = |id: &&Id| (id.name().replace('_', " ") != **name, *id != kind);
            namesakes.map(|(id, _)| id).min_by_key(rank)
        };
        let seeming = match self.last {
            Some((asked, answer)) if asked == (kind, name) => answer,
            _ => *self.found.entry((kind, name)).or_insert_with(find),
        };
        self.last = Some(((kind, name), seeming));
        seeming.cloned()
    }
}
