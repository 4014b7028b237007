//! Counts and names the things of a run that lie dormant, on every level.

use super::WorldState;
use crate::content::{DefTable, LevelDef, Referable};
use shiver_sdk::Id;
use std::collections::BTreeMap;
use std::fmt;

/// A list names at most this many kinds of thing.
const MAX_KINDS_NAMED: usize = 8;

/// The monsters, items, statuses, fields and levels whose definitions are absent.
#[derive(Debug, Clone, Default)]
pub struct DormantThings {
    kinds: BTreeMap<Kind, Tally>,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Kind {
    id: Id,
    table: &'static str,
}

#[derive(Debug, Clone)]
struct Tally {
    name: String,
    count: usize,
}

impl DormantThings {
    /// A field counts once for each level that it is on.
    pub fn of(world: &WorldState) -> Self {
        let defs = &world.defs;
        let mut things = Self::default();
        for level in world.elsewhere.values().chain([&world.here]) {
            things.count_if_absent(&defs.levels, &level.id);
            for field in level.fields.keys() {
                things.count_if_absent(&defs.fields, field);
            }
            for item in level.items.values() {
                things.count_if_absent(&defs.items, &item.kind);
            }
            for actor in level.actors.values().chain(level.dormant.values()) {
                if !actor.is_player() {
                    things.count_if_absent(&defs.monsters, &actor.kind);
                }
                for status in actor.statuses.keys() {
                    things.count_if_absent(&defs.statuses, status);
                }
            }
        }
        things
    }

    fn count_if_absent<T: Clone + Referable>(&mut self, table: &DefTable<T>, id: &Id) {
        if let Some(def) = table.get_even_if_absent(id)
            && def.about.absent
        {
            let kind = Kind { id: id.clone(), table: T::TABLE };
            let tally = self.kinds.entry(kind).or_insert_with(|| {
                let prefix = if T::TABLE == LevelDef::TABLE { "the level " } else { "" };
                Tally { name: format!("{prefix}{}", def.about.name), count: 0 }
            });
            tally.count += 1;
        }
    }

    pub fn is_empty(&self) -> bool {
        self.kinds.is_empty()
    }

    /// Those that were not dormant `earlier`.
    pub fn since(mut self, earlier: &Self) -> Self {
        self.kinds.retain(|kind, _| !earlier.kinds.contains_key(kind));
        self
    }

    /// The things of each mod that has some.
    pub fn by_mod(&self) -> BTreeMap<&str, Self> {
        let mut mods: BTreeMap<&str, Self> = BTreeMap::new();
        for (kind, tally) in &self.kinds {
            mods.entry(kind.id.owner()).or_default().kinds.insert(kind.clone(), tally.clone());
        }
        mods
    }

    /// The ids of their definitions.
    pub fn ids(&self) -> impl Iterator<Item = &Id> {
        self.kinds.keys().map(|kind| &kind.id)
    }
}

/// Writes a clause such as "3 things lie dormant: wolf (2), charm (1)".
impl fmt::Display for DormantThings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut tallies: Vec<&Tally> = self.kinds.values().collect();
        tallies.sort_by_key(|tally| std::cmp::Reverse(tally.count));
        let total = |tallies: &[&Tally]| tallies.iter().map(|tally| tally.count).sum::<usize>();
        match total(&tallies) {
            1 => f.write_str("1 thing lies dormant")?,
            count => write!(f, "{count} things lie dormant")?,
        }

        let (named, others) = tallies.split_at(tallies.len().min(MAX_KINDS_NAMED));
        let mut separator = ":";
        for Tally { name, count } in named {
            write!(f, "{separator} {name} ({count})")?;
            separator = ",";
        }
        if !others.is_empty() {
            write!(f, " and {} more", total(others))?;
        }
        Ok(())
    }
}
