//! The new id of each mod and definition that was renamed.

use crate::content::{Floor, LevelDef, Referable};
use shiver_sdk::wire::{Malformed, Reader, Wire, Writer};
use shiver_sdk::{Id, record};
use std::collections::BTreeMap;

/// A longer id could not be read back from a recording.
const MAX_ID_LENGTH: usize = 128;

/// Renames that all happen at once, so two ids can change places.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Renames {
    pub(super) mods: BTreeMap<Id, Id>,
    /// For each table, the definitions whose new ids do not follow from their mods' new ids.
    pub(super) tables: BTreeMap<Id, BTreeMap<Id, Id>>,
}

impl Renames {
    pub fn is_empty(&self) -> bool {
        self.mods.is_empty() && self.tables.is_empty()
    }

    /// The new id of a mod. Like the methods below, it gives back an id that has not changed.
    pub fn of_mod(&self, id: &Id) -> Id {
        self.mods.get(id).unwrap_or(id).clone()
    }

    /// The new id of a definition of the type `T`.
    pub fn of<T: Referable>(&self, id: &Id) -> Id {
        match self.tables.get(T::TABLE).and_then(|table| table.get(id)) {
            Some(new_id) => new_id.clone(),
            None => self.of_name(id),
        }
    }

    /// The new id of one of the run's levels, which may be a floor of an endless one.
    pub fn of_level(&self, level: &Id) -> Id {
        let floor = Floor::of(level);
        let definition = self.of::<LevelDef>(&floor.definition.into());
        match floor.suffix {
            Some(depth) if definition.len() + 1 + depth.len() <= MAX_ID_LENGTH => {
                format!("{definition}@{depth}").into()
            }
            Some(_) => level.clone(),
            None => definition,
        }
    }

    /// The new id of something that belongs to a mod and has no definition: a part, a flag, a
    /// signal or a piece of state.
    pub fn of_name(&self, id: &Id) -> Id {
        match self.mods.get(id.owner()) {
            Some(owner) if owner.len() + 1 + id.name().len() <= MAX_ID_LENGTH => {
                format!("{owner}:{}", id.name()).into()
            }
            _ => id.clone(),
        }
    }
}

record! {
    /// How [`Renames`] are recorded. Each pair of ids is the old one and then the new one.
    struct RecordedRenames {
        mods: Vec<(Id, Id)>,
        tables: Vec<(Id, Vec<(Id, Id)>)>,
    }
}

impl Wire for Renames {
    fn put(&self, out: &mut Writer) {
        let mut tables = Vec::new();
        for (table, ids) in self.tables.clone() {
            tables.push((table, ids.into_iter().collect()));
        }
        RecordedRenames { mods: self.mods.clone().into_iter().collect(), tables }.put(out);
    }

    fn take(input: &mut Reader) -> Result<Self, Malformed> {
        let recorded = RecordedRenames::take(input)?;
        let mut tables = BTreeMap::new();
        for (table, ids) in recorded.tables {
            tables.insert(table, ids.into_iter().collect());
        }
        Ok(Self { mods: recorded.mods.into_iter().collect(), tables })
    }
}
