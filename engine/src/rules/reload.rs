//! Continues a run with other mods, or other versions of them, than it was last played with.

use super::dispatcher::Dispatcher;
use super::encounters::refresh_open_encounter;
use super::levels::update_dormancy;
use super::migration::{MigratedState, migrate_mod};
use super::mods::Mods;
use crate::content::Definitions;
use crate::world::{World, WorldError, WorldEvent, definitions_to_resume};
use shiver_sdk::Id;
use shiver_sdk::wire::Bytes;
use std::collections::BTreeMap;

/// What came of bringing a run up to date.
pub struct Reloaded {
    /// There are no events if nothing differs.
    pub events: Vec<WorldEvent>,
    /// Each mod whose state could not be migrated, and why. It lies dormant.
    pub failed: BTreeMap<Id, String>,
}

/// Makes `defs` the run's definitions. What only the recording defines is kept, as absent.
pub fn reload(
    world: &mut World,
    mods: &dyn Mods,
    defs: Definitions,
) -> Result<Reloaded, WorldError> {
    let old_defs = world.defs.clone();
    let turn = world.turn;
    let mut dispatcher = Dispatcher::new(world, mods, turn);

    let mut migrated = Vec::new();
    let mut failed = BTreeMap::new();
    for new in &defs.mods {
        let Some(old) = old_defs.mod_info(&new.id) else { continue };
        match migrate_mod(dispatcher.world(), mods, old, new) {
            Ok(states) => migrated.extend(states),
            Err(why) => {
                failed.insert(new.id.clone(), why);
            }
        }
    }

    let failed_mods: Vec<Id> = failed.keys().cloned().collect();
    let defs = definitions_to_resume(defs, &old_defs, &failed_mods);
    if defs != *old_defs {
        let log = dispatcher.log();
        let rebuilt = rebuilt_parts_with_faults(log.world(), &defs);
        log.emit(WorldEvent::Defined(defs.into()));
        for part in rebuilt {
            log.emit(WorldEvent::Unbenched { part });
        }
        for MigratedState { key, value } in migrated {
            log.emit(WorldEvent::Stored { key, value: Bytes(value) });
        }
        update_dormancy(log);
        refresh_open_encounter(&mut dispatcher);
    }
    Ok(Reloaded { events: dispatcher.finish(None)?.events, failed })
}

/// The parts that have faulted and whose module differs in `new_defs`. They get a fresh start.
fn rebuilt_parts_with_faults(world: &World, new_defs: &Definitions) -> Vec<Id> {
    let mut parts = Vec::new();
    for part in world.fault_counts.keys() {
        let old_module = world.defs.mod_info(part.owner()).map(|info| &info.module);
        let new_module = new_defs.mod_info(part.owner()).map(|info| &info.module);
        if old_module != new_module {
            parts.push(part.clone());
        }
    }
    parts
}
