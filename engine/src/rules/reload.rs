//! Continues a run with other mods, or other versions of them, than it was last played with.

use super::dispatcher::Dispatcher;
use super::encounters::refresh_open_encounter;
use super::levels::update_dormancy;
use super::migration::{MigratedState, migrate_mod};
use super::mods::Mods;
use crate::content::{Definitions, Settings};
use crate::world::{
    DormantThings, Renames, Tone, World, WorldError, WorldEvent, definitions_to_resume,
    find_renames,
};
use shiver_sdk::wire::Bytes;
use shiver_sdk::{Id, Text};
use std::collections::BTreeMap;

/// What came of bringing a run up to date.
pub struct Reloaded {
    /// There are no events if nothing differs.
    pub events: Vec<WorldEvent>,
    /// Each mod whose state could not be migrated, and why. It lies dormant.
    pub failed: BTreeMap<Id, String>,
    pub renames: Renames,
    pub newly_dormant: DormantThings,
    /// Whether the game listed the player's level, and no longer does.
    pub has_unlisted_level: bool,
}

/// Makes `loaded` the run's definitions, and gives `settings` their values. What only the recording
/// defines is renamed if a `was` says so, and is otherwise kept as absent.
pub fn reload(
    world: &mut World,
    mods: &dyn Mods,
    loaded: &Definitions,
    settings: &Settings,
) -> Result<Reloaded, WorldError> {
    let turn = world.turn;
    let was_level_listed = world.is_level_listed(&world.here.id);
    let renames = find_renames(&world.defs, loaded);
    let mut dispatcher = Dispatcher::new(world, mods, turn);
    if !renames.is_empty() {
        dispatcher.log().emit(WorldEvent::Renamed(renames.clone().into()));
    }

    let old_defs = dispatcher.world().defs.clone();
    let already_dormant = DormantThings::of(dispatcher.world());
    let mut defs = Definitions { chosen: old_defs.chosen.clone(), ..loaded.clone() };
    defs.chosen.extend(settings.clone());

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
    if defs != *old_defs || !renames.is_empty() {
        let log = dispatcher.log();
        let rebuilt = rebuilt_parts_with_faults(log.world(), &defs);
        // Renaming changes the definitions too, so after it the recording gets all of them afresh.
        if renames.is_empty() {
            log.emit(WorldEvent::Redefined(defs.changes_since(&old_defs).into()));
        } else {
            log.emit(WorldEvent::Defined(defs.into()));
        }
        for part in rebuilt {
            log.emit(WorldEvent::Unbenched { part });
        }
        for MigratedState { key, value } in migrated {
            log.emit(WorldEvent::Stored { key, value: Bytes(value) });
        }
        update_dormancy(log);
        refresh_open_encounter(&mut dispatcher);
    }

    let world = dispatcher.world();
    let has_unlisted_level = was_level_listed && !world.is_level_listed(&world.here.id);
    let newly_dormant = DormantThings::of(world).since(&already_dormant);
    if !newly_dormant.is_empty() {
        dispatcher.log().say_text(Tone::Notice, Text::clipped(&format!("{newly_dormant}.")));
    }
    let events = dispatcher.finish(None)?.events;
    Ok(Reloaded { events, failed, renames, newly_dormant, has_unlisted_level })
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
