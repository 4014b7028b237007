//! Renames a run's own definitions, and keeps in their `was` every id that they have had.
//!
//! That is how a run finds its way back to any earlier version of a mod, however many renames ago.

use super::keys::rename_keys;
use super::new_ids::Renames;
use crate::content::{
    Def, DefTable, Definitions, MergeTables, ModInfo, Ref, Referable, SettingDef, StatDef,
};
use shiver_sdk::Id;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// `defs` under their new ids. Where several get one id, the one that already had it is kept.
pub fn renamed_definitions(defs: &Definitions, renames: &Renames) -> Definitions {
    let mut renamed = Definitions {
        mods: renamed_mods(&defs.mods, renames),
        chosen: defs.chosen.clone(),
        ..Definitions::default()
    };
    rename_keys(&mut renamed.chosen, |id| renames.of::<SettingDef>(id));
    renamed.merge_tables(defs, &CopyRenamed { renames });
    rename_references(&mut renamed, renames);
    renamed
}

fn renamed_mods(mods: &[ModInfo], renames: &Renames) -> Vec<ModInfo> {
    let mut renamed: Vec<ModInfo> = Vec::new();
    let mut indexes: BTreeMap<Id, usize> = BTreeMap::new();
    for old in mods {
        let id = renames.of_mod(&old.id);
        let index = *indexes.entry(id.clone()).or_insert(renamed.len());
        if index == renamed.len() {
            renamed.push(ModInfo { id: id.clone(), was: Vec::new(), ..old.clone() });
        }
        let info = &mut renamed[index];
        if id == old.id {
            *info = ModInfo { was: std::mem::take(&mut info.was), ..old.clone() };
        }
        let all_ids = [&old.id].into_iter().chain(&old.was);
        info.was.extend(all_ids.filter(|earlier| **earlier != id).cloned());
    }
    renamed
}

struct CopyRenamed<'a> {
    renames: &'a Renames,
}

impl MergeTables for CopyRenamed<'_> {
    fn merge<T: Clone + Referable>(&self, renamed: &mut DefTable<T>, old: &DefTable<T>) {
        let renames = self.renames;
        let mut entries: Vec<_> = old.entries.iter().collect();
        entries.sort_by_key(|(id, _)| renames.of::<T>(id) != **id);
        for (old_id, old_def) in entries {
            let id = renames.of::<T>(old_id);
            let def = renamed.entries_mut().entry(id.clone()).or_insert_with(|| {
                let mut def = Def::clone(old_def);
                def.about.was.clear();
                def.about.others = def.about.others.iter().map(|id| renames.of_mod(id)).collect();
                Arc::new(def)
            });
            let all_ids = [old_id].into_iter().chain(&old_def.about.was);
            let earlier_ids = all_ids.map(|earlier| renames.of_name(earlier));
            Arc::make_mut(def).about.was.extend(earlier_ids.filter(|earlier| *earlier != id));
        }
    }
}

/// Renames the references of the definitions that stay in use while they are absent: tiles, stats,
/// factions and the player's monster. Any other is replaced by a loaded one before it is used.
fn rename_references(defs: &mut Definitions, renames: &Renames) {
    for tile in fields_of(&mut defs.tiles) {
        rename_each(&mut tile.opens_to, renames);
        rename_each(&mut tile.closes_to, renames);
        rename_each(&mut tile.digs_to, renames);
        rename_each(&mut tile.encounter, renames);
        rename_each(&mut tile.behaviours, renames);
        rename_keys(&mut tile.costs, |movement| renamed(movement, renames));
    }
    for stat in fields_of(&mut defs.stats) {
        rename_each(&mut stat.limit, renames);
    }
    for faction in fields_of(&mut defs.factions) {
        rename_each(&mut faction.allies, renames);
        rename_each(&mut faction.neutral, renames);
    }
    for monster in fields_of(&mut defs.monsters) {
        rename_each(&mut monster.faction, renames);
        rename_each(&mut monster.damage, renames);
        rename_each(monster.moves.iter_mut().flatten(), renames);
        rename_each(&mut monster.abilities, renames);
        rename_each(&mut monster.behaviours, renames);
        rename_keys(&mut monster.stats, |stat| renamed::<StatDef>(stat, renames));
    }
}

fn fields_of<T: Clone>(table: &mut DefTable<T>) -> impl Iterator<Item = &mut T> {
    table.entries_mut().values_mut().map(|def| &mut Arc::make_mut(def).fields)
}

fn renamed<T: Referable>(reference: &Ref<T>, renames: &Renames) -> Ref<T> {
    renames.of::<T>(reference).into()
}

fn rename_each<'a, T: Referable + 'a>(
    references: impl IntoIterator<Item = &'a mut Ref<T>>,
    renames: &Renames,
) {
    for reference in references {
        *reference = renamed(reference, renames);
    }
}

/// Adds to each `was` of `loaded` the earlier ids that only `recorded` knows, except for those that
/// are in use again.
pub fn remember_earlier_ids(loaded: &mut Definitions, recorded: &Definitions) {
    let in_use: BTreeSet<Id> = loaded.mods.iter().map(|info| info.id.clone()).collect();
    for info in &mut loaded.mods {
        if let Some(old) = recorded.mod_info(&info.id) {
            add_missing(&mut info.was, old.was.iter().filter(|id| !in_use.contains(*id)));
        }
    }
    loaded.merge_tables(recorded, &RememberEarlierIds);
}

struct RememberEarlierIds;

impl MergeTables for RememberEarlierIds {
    fn merge<T: Clone>(&self, loaded: &mut DefTable<T>, recorded: &DefTable<T>) {
        for (id, old) in recorded.entries.iter() {
            // An earlier id may be written with an earlier id of the mod.
            let is_in_use = |earlier: &Id| {
                loaded.entries.contains_key(earlier)
                    || loaded.entries.contains_key(&Id::from(earlier.name()).within(id.owner()))
            };
            let unused: Vec<&Id> = old.about.was.iter().filter(|id| !is_in_use(id)).collect();
            if !unused.is_empty()
                && let Some(def) = loaded.entries_mut().get_mut(id)
            {
                add_missing(&mut Arc::make_mut(def).about.was, unused);
            }
        }
    }
}

fn add_missing<'a>(list: &mut Vec<Id>, more: impl IntoIterator<Item = &'a Id>) {
    let mut listed: BTreeSet<Id> = list.iter().cloned().collect();
    for id in more {
        if listed.insert(id.clone()) {
            list.push(id.clone());
        }
    }
}
