//! How definitions are recorded, and how recorded ones are combined with those that are loaded now.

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
        loaded.entries.retain(|id, _| !self.failed.iter().any(|failed| **failed == *id.owner()));
        for (id, def) in &recorded.entries {
            if !loaded.entries.contains_key(id) {
                let about = DefInfo { absent: true, ..def.about.clone() };
                let absent = Def { about, fields: def.fields.clone() };
                loaded.entries.insert(id.clone(), Arc::new(absent));
            }
        }
    }
}

/// The definitions by which a recording is verified: the `loaded` ones, except that a definition
/// stays as it was recorded if it was absent then, or if a mod that is not loaded defined or
/// patched it.
pub fn definitions_to_verify(loaded: &Definitions, recorded: &Definitions) -> Definitions {
    let mut defs = Definitions { chosen: recorded.chosen.clone(), ..loaded.clone() };
    defs.merge_tables(recorded, &KeepAsRecorded { loaded });
    // The recorded mods keep their order, and any new ones follow.
    defs.mods.clear();
    for old in &recorded.mods {
        match loaded.mod_info(&old.id) {
            Some(new) if !old.absent => defs.mods.push(new.clone()),
            _ => defs.mods.push(old.clone()),
        }
    }
    for new in &loaded.mods {
        if recorded.mod_info(&new.id).is_none() {
            defs.mods.push(new.clone());
        }
    }
    defs
}

/// Puts back the recorded definitions that the loaded mods cannot stand in for.
struct KeepAsRecorded<'a> {
    loaded: &'a Definitions,
}

impl MergeTables for KeepAsRecorded<'_> {
    fn merge<T: Clone>(&self, loaded: &mut DefTable<T>, recorded: &DefTable<T>) {
        for (id, def) in &recorded.entries {
            let lacks_a_mod = def.about.others.iter().any(|other| !self.loaded.has_mod(other));
            if def.about.absent || lacks_a_mod || !loaded.entries.contains_key(id) {
                loaded.entries.insert(id.clone(), def.clone());
            }
        }
    }
}
