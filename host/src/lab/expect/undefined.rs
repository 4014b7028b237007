//! Finds the ids in an expectation that no loaded mod defines.
//!
//! A run keeps the definitions of a mod that is missing, so such an id can still be read. But its
//! things lie dormant, and whatever is expected not to happen to them would always hold.

use super::conditions::Conditions;
use crate::content::{DefTable, Ref};
use crate::world::World;
use shiver_sdk::Id;

/// Says which definition, mod or option in `conditions` does not exist, if there is one.
pub fn undefined_id(conditions: &Conditions, world: &World) -> Option<String> {
    let defs = &world.defs;
    let items = [&conditions.carries, &conditions.equipped, &conditions.item];
    let undefined = [
        first_undefined(&defs.monsters, &conditions.actor),
        first_undefined(&defs.stats, conditions.stats.keys()),
        first_undefined(&defs.statuses, &conditions.status),
        first_undefined(&defs.items, items.into_iter().flatten().chain(conditions.items.keys())),
        first_undefined(&defs.factions, &conditions.faction),
        first_undefined(&defs.tiles, &conditions.tile),
        first_undefined(&defs.fields, &conditions.field),
        first_undefined(&defs.encounters, conditions.met.keys().chain(&conditions.encounter)),
        first_undefined(&defs.levels, &conditions.level),
    ];
    if let Some(id) = undefined.into_iter().flatten().next() {
        return Some(format!("no mod defines `{id}`"));
    }
    let of_profile = conditions.profile.keys().map(Id::owner);
    let mut owners = conditions.stored.keys().map(|owner| &**owner).chain(of_profile);
    if let Some(owner) = owners.find(|owner| !defs.has_mod(owner)) {
        return Some(format!("no mod `{owner}` is loaded"));
    }
    undefined_option(conditions, world)
}

fn first_undefined<'a, T: Clone + 'a>(
    table: &DefTable<T>,
    ids: impl IntoIterator<Item = &'a Ref<T>>,
) -> Option<&'a str> {
    // A built-in name has no mod before it, and is in no table.
    let undefined = ids.into_iter().find(|id| !id.owner().is_empty() && table.get(id).is_none())?;
    Some(&undefined.0)
}

/// Only an encounter that is written in data lists its options.
fn undefined_option(conditions: &Conditions, world: &World) -> Option<String> {
    let option = conditions.option.as_ref()?;
    let encounter = conditions.encounter.as_ref()?;
    let def = world.defs.encounters.get(encounter)?;
    let steps = def.steps.values().flat_map(|step| &step.options);
    let is_listed = def.options.iter().chain(steps).any(|listed| listed.id == *option);
    // The host offers `leave` on any page that has nothing else to choose.
    if is_listed || def.code.is_some() || &**option == "leave" {
        return None;
    }
    Some(format!("`{}` has no option `{option}`", encounter.0))
}

/// Says which flag in `conditions` is neither set nor a loaded mod's, if there is one. A flag has
/// no definition, so one that is set is known to exist whatever its name.
pub fn undefined_flag(conditions: &Conditions, world: &World) -> Option<String> {
    let flag = conditions
        .flags
        .keys()
        .find(|flag| !world.defs.has_mod(flag.owner()) && !world.flags.contains_key(*flag))?;
    Some(format!("the flag `{flag}` is no loaded mod's, and was never set"))
}
