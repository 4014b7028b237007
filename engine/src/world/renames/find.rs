//! Decides what each id of a run has become among the mods that are loaded.
//!
//! A loaded `was` leads forward to a new id. A recorded `was` leads back, to a version from before
//! the rename, which knows nothing of the new id.

use super::new_ids::Renames;
use crate::content::{Definitions, ModInfo};
use shiver_sdk::Id;
use std::collections::{BTreeMap, BTreeSet};

/// The renames that take a run whose definitions are `recorded` to the ids of `loaded`.
pub fn find_renames(recorded: &Definitions, loaded: &Definitions) -> Renames {
    if have_the_same_ids(recorded, loaded) {
        return Renames::default();
    }
    let mods = ModChanges::between(recorded, loaded);
    let recorded_tables = mods.lineages_of(recorded);
    let loaded_tables = mods.lineages_of(loaded);

    let mut renames = mods.renames.clone();
    for (table, id, _) in recorded.all() {
        let Some(loaded) = loaded_tables.get(table) else { continue };
        let comparison = TableComparison { recorded: &recorded_tables[table], loaded, mods: &mods };
        if let Some(new_id) = comparison.new_id(id) {
            renames.tables.entry(table.into()).or_default().insert(id.clone(), new_id);
        }
    }
    renames
}

/// Whether the mods and definitions of both have the same ids, and the same earlier ones. That is so at
/// nearly every launch, and is quick to see.
fn have_the_same_ids(first: &Definitions, second: &Definitions) -> bool {
    fn ids_of(defs: &Definitions) -> impl Iterator<Item = (&str, &Id, &[Id], bool)> {
        let mods = defs.mods.iter().map(|info| ("mod", &info.id, &info.was[..], info.absent));
        let all = defs.all().into_iter();
        mods.chain(all.map(|(table, id, about)| (table, id, &about.was[..], about.absent)))
    }
    ids_of(first).eq(ids_of(second))
}

/// The game that was once called `name`, in full or bare, and is not any more.
pub fn game_once_called<'a>(defs: &'a Definitions, name: &str) -> Option<&'a Id> {
    let name = Id::from(name);
    let is_same_mod = |owner: &str| {
        let was_called_so = |info: &ModInfo| info.was.iter().any(|old| **old == *name.owner());
        name.owner().is_empty()
            || name.owner() == owner
            || defs.mod_info(owner).is_some_and(was_called_so)
    };
    let matches = |id: &Id| id.name() == name.name() && is_same_mod(id.owner());
    if defs.games.iter().any(|(id, _)| *id == name || id.name() == &*name) {
        return None;
    }
    let mut games = defs.games.iter();
    let (id, _) = games.find(|(id, def)| matches(id) || def.about.was.iter().any(matches))?;
    Some(id)
}

/// The ids of the mods, or of one table's definitions, with the ids that each had before.
#[derive(Default)]
struct Lineages {
    earlier_ids: BTreeMap<Id, Vec<Id>>,
    /// For each of those earlier ids, the first id that lists it.
    heirs: BTreeMap<Id, Id>,
    /// The ids that are not absent.
    present: BTreeSet<Id>,
}

impl Lineages {
    fn of_mods(defs: &Definitions) -> Self {
        let mut lineages = Self::default();
        for info in &defs.mods {
            lineages.add(info.id.clone(), info.was.clone(), info.absent);
        }
        lineages
    }

    fn add(&mut self, id: Id, mut earlier_ids: Vec<Id>, is_absent: bool) {
        earlier_ids.retain(|earlier| *earlier != id);
        for earlier in &earlier_ids {
            self.heirs.entry(earlier.clone()).or_insert_with(|| id.clone());
        }
        if !is_absent {
            self.present.insert(id.clone());
        }
        self.earlier_ids.entry(id).or_default().extend(earlier_ids);
    }

    fn earlier_ids(&self, id: &Id) -> &[Id] {
        self.earlier_ids.get(id).map_or(&[], Vec::as_slice)
    }

    /// What stands here for `id`, which only `recorded` has.
    fn stand_in(&self, id: &Id, recorded: &Self) -> Option<Id> {
        if let Some(heir) = self.heirs.get(id) {
            return Some(heir.clone());
        }
        for earlier in recorded.earlier_ids(id) {
            // Another mod that the run had beside this one is not an older version of it.
            let is_in_same_mod = !id.owner().is_empty() && earlier.owner() == id.owner();
            if recorded.present.contains(earlier) && !is_in_same_mod {
                continue;
            }
            if let Some(heir) = self.heirs.get(earlier) {
                return Some(heir.clone());
            }
            if self.present.contains(earlier) {
                return Some(earlier.clone());
            }
        }
        None
    }
}

/// What has become of a run's mods.
#[derive(Default)]
struct ModChanges {
    /// The renames of the mods alone.
    renames: Renames,
    /// Those, and also one from every other earlier id of a mod, which a `was` may still use.
    aliases: Renames,
    /// For each mod that is gone, those of its earlier ids that are loaded. There are several if it
    /// was made by joining mods.
    sources: BTreeMap<Id, Vec<Id>>,
}

impl ModChanges {
    fn between(recorded: &Definitions, loaded: &Definitions) -> Self {
        let recorded_mods = Lineages::of_mods(recorded);
        let loaded_mods = Lineages::of_mods(loaded);
        let mut changes = Self::default();
        changes.aliases.mods.clone_from(&loaded_mods.heirs);

        for old in &recorded.mods {
            if loaded.mod_info(&old.id).is_none()
                && let Some(new_id) = loaded_mods.stand_in(&old.id, &recorded_mods)
            {
                changes.renames.mods.insert(old.id.clone(), new_id);
                let sources = old.was.iter().filter(|id| loaded_mods.present.contains(*id));
                changes.sources.insert(old.id.clone(), sources.cloned().collect());
            }
            let new_id = changes.renames.of_mod(&old.id);
            for earlier in &old.was {
                changes.aliases.mods.entry(earlier.clone()).or_insert_with(|| new_id.clone());
            }
        }
        changes.aliases.mods.retain(|id, _| {
            !loaded_mods.present.contains(id) && !recorded_mods.earlier_ids.contains_key(id)
        });
        changes.aliases.mods.extend(changes.renames.mods.clone());
        changes
    }

    /// The lineages of each table of `defs`, in which every id has the present id of its mod.
    fn lineages_of(&self, defs: &Definitions) -> BTreeMap<&'static str, Lineages> {
        let mut tables: BTreeMap<_, Lineages> = BTreeMap::new();
        for (table, id, about) in defs.all() {
            let earlier_ids = about.was.iter().map(|id| self.aliases.of_name(id)).collect();
            let lineages = tables.entry(table).or_default();
            lineages.add(self.aliases.of_name(id), earlier_ids, about.absent);
        }
        tables
    }
}

/// One table, as it was recorded and as it is loaded.
struct TableComparison<'a> {
    recorded: &'a Lineages,
    loaded: &'a Lineages,
    mods: &'a ModChanges,
}

impl TableComparison<'_> {
    /// The new id of a recorded definition, if more of it changes than its mod's id.
    fn new_id(&self, recorded_id: &Id) -> Option<Id> {
        let id = self.mods.renames.of_name(recorded_id);
        if self.loaded.present.contains(&id) {
            return None;
        }
        if let Some(new_id) = self.loaded.stand_in(&id, self.recorded) {
            return Some(new_id);
        }
        let sources = self.mods.sources.get(recorded_id.owner())?;
        let mut candidates = sources.iter().map(|source| Id::from(id.name()).within(source));
        candidates.find(|candidate| self.loaded.present.contains(candidate))
    }
}
