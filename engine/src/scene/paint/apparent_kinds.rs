//! Which kind of tile, item or monster a cell is said to show, for a theme to go by.
//!
//! An id must not give a disguise away. A secret door that is called "wall" is therefore said to be
//! of the kind that has that name.

use crate::content::{DefTable, Glyph};
use crate::world::Appearance;
use shiver_sdk::{Id, Text};
use std::collections::HashMap;

/// A thing's true kind, unless that must not be told, and the name by which the player knows it.
#[derive(Clone, PartialEq, Eq, Hash)]
struct NamedKind<'a> {
    kind: Option<&'a Id>,
    name: Text,
}

/// Finds the kinds that one table's things seem to be, and remembers the answers.
pub struct ApparentKinds<'a, T> {
    table: &'a DefTable<T>,
    answers: HashMap<NamedKind<'a>, Option<&'a Id>>,
    /// The next cell mostly holds the same thing as the last, so these two save hashing it.
    last_asked: Option<NamedKind<'a>>,
    last_answer: Option<&'a Id>,
}

impl<'a, T: Clone> ApparentKinds<'a, T> {
    pub fn new(table: &'a DefTable<T>) -> Self {
        Self { table, answers: HashMap::new(), last_asked: None, last_answer: None }
    }

    /// What the player takes a thing for, knowing only its `name`.
    pub fn get(&mut self, kind: Option<&'a Id>, name: &Text) -> Option<Id> {
        if self.last_asked.as_ref().is_none_or(|last| last.kind != kind || last.name != *name) {
            let asked = NamedKind { kind, name: name.clone() };
            self.last_answer =
                *self.answers.entry(asked.clone()).or_insert_with(|| find(self.table, &asked));
            self.last_asked = Some(asked);
        }
        self.last_answer.cloned()
    }

    /// What the player takes an actor or an item for. One that only has a name of its own is still
    /// shown as its `kind`, whose definition has `usual_name` and `usual_glyph`.
    pub fn of_thing(
        &mut self,
        kind: &'a Id,
        usual_name: &Text,
        usual_glyph: Glyph,
        appearance: &Appearance,
    ) -> Option<Id> {
        if appearance.is_kind_known && appearance.glyph == usual_glyph.0 {
            return self.get(Some(kind), usual_name);
        }
        // With a glyph of its own, it is not to be drawn as its kind.
        self.get(None, &appearance.name).filter(|seen| !appearance.is_kind_known || seen != kind)
    }
}

/// Of the kinds that have the thing's name, this prefers one whose id spells that name, and then
/// the thing's true kind.
fn find<'a, T: Clone>(table: &'a DefTable<T>, thing: &NamedKind) -> Option<&'a Id> {
    let namesakes = table.iter().filter(|(_, def)| def.about.name == thing.name);
    namesakes.map(|(id, _)| id).min_by_key(|&id| {
        let spells_name = id.name().replace('_', " ") == *thing.name;
        (!spells_name, Some(id) != thing.kind)
    })
}
