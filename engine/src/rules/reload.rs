//! Continuing a run with other mods, or other versions of them, than it was last played with.

use super::Mods;
use super::hooks::{Chain, Hooks, Ledger, Site};
use super::play::Play;
use crate::content::{Definitions, ModInfo};
use crate::world::{Impossible, StateKey, Stored, World, WorldEvent};
use shiver_sdk::Id;
use shiver_sdk::abi::{Choice, Occasion};
use shiver_sdk::wire::Bytes;
use std::collections::BTreeMap;
use std::ops::Range;

/// The fuel for migrating all of one mod's state, and what each call costs of it at the least.
const FUEL: (u64, u64) = (2_000_000_000, 2_000);

/// What came of bringing a run up to date.
pub struct Reloaded {
    /// No events if nothing differs.
    pub events: Vec<WorldEvent>,
    /// Each mod whose state could not be migrated, and why. It lies dormant.
    pub failed: BTreeMap<Id, String>,
}

/// Makes `defs` the run's definitions. What only the recording defines is kept, as absent.
pub fn reload(
    world: &mut World,
    mods: &dyn Mods,
    defs: Definitions,
) -> Result<Reloaded, Impossible> {
    let (old, turn) = (world.defs.clone(), world.turn);
    let mut play = Play::new(world, mods, turn);
    let (mut migrated, mut failed) = (Vec::new(), BTreeMap::new());
    for (new, old) in defs.mods.iter().filter_map(|new| Some((new, old.mod_info(&new.id)?))) {
        match migrate_all(play.world, mods, old, new) {
            Ok(states) => migrated.extend(states),
            Err(why) => _ = failed.insert(new.id.clone(), why),
        }
    }
    let defs = crate::world::definitions_to_resume(
        defs,
        &old,
        &failed.keys().cloned().collect::<Vec<Id>>(),
    );
    if defs != *old {
        let module = |defs: &Definitions, part: &Id| {
            defs.mod_info(part.owner()).map(|info| info.module.clone())
        };
        let rebuilt =
            play.world.strikes.keys().filter(|part| module(&defs, part) != module(&old, part));
        let pardons: Vec<WorldEvent> =
            rebuilt.map(|part| WorldEvent::Unbenched { part: part.clone() }).collect();
        play.emit(WorldEvent::Defined(defs.into()));
        pardons.into_iter().for_each(|pardon| play.emit(pardon));
        migrated
            .into_iter()
            .for_each(|(key, value)| play.emit(WorldEvent::Stored { key, value: Bytes(value) }));
        play.settle_dormancy();
        play.reopen();
    }
    Ok(Reloaded { events: play.finish(None)?.events, failed })
}

/// A piece of state taken through some versions, or why it cannot be. That adds to the fuel `burnt`.
pub fn migrate(
    world: &World,
    mods: &dyn Mods,
    (key, value): (&StateKey, &[u8]),
    Range { start: from, end: to }: Range<u32>,
    burnt: &mut u64,
) -> Result<Vec<u8>, String> {
    if from > to {
        return Err(format!("the save has its state at version {from}, and this build reads {to}"));
    }
    let ledger = Ledger::for_one_call(world.turn);
    let (hooks, mut value) =
        (Hooks { world, mods, ledger: &ledger, depth: 0, is_preview: false }, value.to_vec());
    for version in from..to {
        let missing =
            || format!("its `state_version` went from {from} to {to}, and it exports no Migration");
        let site = Site::global(mods.migration(key.name.owner()).ok_or_else(missing)?);
        let occasion = Occasion::Migrate(version, key.scope, key.name.name().into());
        let failed = |why: &str| {
            format!("`{}` could not be migrated from version {version}: {why}", key.name.name())
        };
        let accepted = hooks.call(&site, occasion, value.clone(), 0, Chain::default());
        let reply = accepted.ok_or_else(|| failed(&ledger.last_fault().detail))?.reply;
        if let Some(Choice::Refuse(why)) = reply.choice {
            return Err(failed(&why));
        }
        *burnt += ledger.take_fuel().into_values().sum::<u64>().max(FUEL.1);
        if *burnt > FUEL.0 {
            return Err(failed(&format!("migrating is over the limit of {} fuel", FUEL.0)));
        }
        value = reply.memory.map_or(value, |memory| memory.0);
        if value.is_empty() {
            break;
        }
    }
    Ok(value)
}

/// The pieces of a mod's state that change on the way to its new `state_version`.
fn migrate_all(
    world: &World,
    mods: &dyn Mods,
    old: &ModInfo,
    new: &ModInfo,
) -> Result<Vec<(StateKey, Vec<u8>)>, String> {
    let (from, to, mut changed) = (old.state_version, new.state_version, Vec::new());
    let (mut burnt, mut size) = (0, 0);
    let room = Stored::BYTES.max(world.stored.size_of_mod(&new.id));
    for (key, stored) in
        world.stored.iter().filter(|(key, _)| from != to && *key.name.owner() == *new.id)
    {
        let value = migrate(world, mods, (key, stored), from..to, &mut burnt)?;
        size += Stored::size(&value);
        if size > room {
            return Err("migrated, its state would be over the limit of 16 MiB".into());
        }
        changed.extend((value != *stored).then(|| (key.clone(), value)));
    }
    Ok(changed)
}
