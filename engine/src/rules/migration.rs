//! Takes a mod's stored state from one `state_version` to another.

use super::hook_target::{BrainChain, HookTarget};
use super::hooks::{HookCaller, TurnBudget};
use super::mods::Mods;
use crate::content::ModInfo;
use crate::world::{ModState, StateKey, World};
use shiver_sdk::abi::{Choice, Occasion};
use std::cell::RefCell;
use std::ops::Range;

/// The fuel for migrating all of one mod's state.
const MAX_FUEL: u64 = 2_000_000_000;
/// What each call costs of that at the least.
const MIN_FUEL_PER_CALL: u64 = 2_000;

/// A piece of state with its new value.
pub struct MigratedState {
    pub key: StateKey,
    pub value: Vec<u8>,
}

/// The pieces of a mod's state that change on the way to its new `state_version`, or why they
/// cannot.
pub fn migrate_mod(
    world: &World,
    mods: &dyn Mods,
    old: &ModInfo,
    new: &ModInfo,
) -> Result<Vec<MigratedState>, String> {
    let mut changed = Vec::new();
    if old.state_version == new.state_version {
        return Ok(changed);
    }
    let max_size = ModState::MAX_BYTES_PER_MOD.max(world.stored.size_of_mod(&new.id));
    let mut size = 0;
    let mut fuel_used = 0;
    for (key, stored) in world.stored.iter() {
        if *key.name.owner() != *new.id {
            continue;
        }
        let versions = old.state_version..new.state_version;
        let value = migrate(world, mods, key, stored, versions, &mut fuel_used)?;
        size += ModState::size(&value);
        if size > max_size {
            return Err("migrated, its state would be over the limit of 16 MiB".into());
        }
        if value != *stored {
            changed.push(MigratedState { key: key.clone(), value });
        }
    }
    Ok(changed)
}

/// Takes one piece of state through `versions`, one at a time, and adds the fuel to `fuel_used`.
pub fn migrate(
    world: &World,
    mods: &dyn Mods,
    key: &StateKey,
    value: &[u8],
    versions: Range<u32>,
    fuel_used: &mut u64,
) -> Result<Vec<u8>, String> {
    let Range { start: from, end: to } = versions;
    if from > to {
        return Err(format!("the save has its state at version {from}, and this build reads {to}"));
    }
    let budget = RefCell::new(TurnBudget::for_one_call(world.turn));
    let caller = HookCaller::new(world, mods, &budget);
    let name = key.name.name();

    let mut value = value.to_vec();
    for version in versions {
        let Some(part) = mods.migration(key.name.owner()) else {
            return Err(format!(
                "its `state_version` went from {from} to {to}, and it exports no Migration"
            ));
        };
        let failure =
            |why: &str| format!("`{name}` could not be migrated from version {version}: {why}");

        let target = HookTarget::global(part);
        let occasion = Occasion::Migrate(version, key.scope, name.into());
        let accepted = caller.call_with(&target, occasion, value.clone(), 0, BrainChain::default());
        let Some(accepted) = accepted else {
            return Err(failure(&budget.borrow().last_fault().detail));
        };
        if let Some(Choice::Refuse(why)) = &accepted.reply.choice {
            return Err(failure(why));
        }

        let fuel: u64 = budget.borrow_mut().take_fuel_report().into_values().sum();
        *fuel_used += fuel.max(MIN_FUEL_PER_CALL);
        if *fuel_used > MAX_FUEL {
            return Err(failure(&format!("migrating is over the limit of {MAX_FUEL} fuel")));
        }
        if let Some(memory) = accepted.reply.memory {
            value = memory.0;
        }
        // An empty value means that the piece is forgotten.
        if value.is_empty() {
            break;
        }
    }
    Ok(value)
}
