//! How definitions are recorded, and how recorded ones are combined with those that are loaded now.

use super::renames::remember_earlier_ids;
use crate::content::{Def, DefInfo, DefTable, Definitions, MergeTables, ModInfo};
use shiver_sdk::Id;
use shiver_sdk::wire::{Malformed, Reader, Wire, Writer};
use std::sync::Arc;

/// Definitions are recorded as CBOR, by field name.
impl Wire for Definitions {
    fn put(&self, out: &mut Writer) {
        out.bytes(&cbor4ii::serde::to_vec(Vec::new(), self).unwrap_or_default());
    }

    fn take(input: &mut Reader) -> Result<Self, Malformed> {
        cbor4ii::serde::from_slice(input.bytes()?)
            .map_err(|_| Malformed("its definitions cannot be read"))
    }
}

/// The definitions with which a run goes on: the `loaded` ones, and whatever only `recorded` has,
/// marked as absent. The mods in `failed` count as missing.
pub fn definitions_to_resume(
    mut loaded: Definitions,
    recorded: &Definitions,
    failed: &[Id],
) -> Definitions {
    remember_earlier_ids(&mut loaded, recorded);
    loaded.merge_tables(recorded, &KeepAsAbsent { failed });
    loaded.mods.retain(|info| !failed.contains(&info.id));
    for old in &recorded.mods {
        if loaded.mod_info(&old.id).is_none() {
            loaded.mods.push(ModInfo { absent: true, ..old.clone() });
        }
    }
    loaded
}

/// Drops the definitions of the mods that failed, and adds as absent those that only the recording
/// has.
struct KeepAsAbsent<'a> {
    failed: &'a [Id],
}

impl MergeTables for KeepAsAbsent<'_> {
    fn merge<T: Clone>(&self, loaded: &mut DefTable<T>, recorded: &DefTable<T>) {
        for failed in self.failed {
            loaded.entries_mut().retain(|id, _| **failed != *id.owner());
        }
        for (id, def) in recorded.entries.iter() {
            if !loaded.entries.contains_key(id) {
                let about = DefInfo { absent: true, ..def.about.clone() };
                let absent = Def { about, fields: def.fields.clone() };
                loaded.entries_mut().insert(id.clone(), Arc::new(absent));
            }
        }
    }
}
