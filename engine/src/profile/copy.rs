//! Takes from a profile what a new run needs, in the formats that its mods have now.

use super::file::{ModProfile, Piece, Profile};
use crate::content::ModInfo;
use crate::rules::{Mods, ProfileCopy, migrate};
use crate::world::{ModState, World};
use shiver_sdk::wire::{Bytes, decode, encode};
use shiver_sdk::{Id, Scope};
use std::collections::BTreeMap;

/// Runs that overlap can together take a mod's profile past its limit, so a copy may be larger.
const MAX_COPIED_BYTES_PER_MOD: usize = 4 * ModState::MAX_PROFILE_BYTES_PER_MOD;

/// The copy for the run of `world`, which the profile is to know as `run`.
pub fn copy_for_run(profile: &Profile, world: &World, mods: &dyn Mods, run: u64) -> ProfileCopy {
    let mut copy = ProfileCopy { run, ..ProfileCopy::default() };
    for info in &world.defs.mods {
        let Some(part) = id_in(profile, info).and_then(|id| profile.mods.get(id)) else { continue };
        match current_pieces(part, info, world, mods) {
            Ok(pieces) => {
                for (name, Piece(value)) in pieces {
                    copy.pieces.push((full_name(info, &name), Bytes(value)));
                }
            }
            Err(why) => {
                copy.problems
                    .push(format!("This run starts without the profile of `{}`: {why}.", info.id));
            }
        }
    }
    copy
}

/// The id under which `profile` has the part of a mod, which may be an earlier one.
pub(super) fn id_in<'a>(profile: &Profile, info: &'a ModInfo) -> Option<&'a Id> {
    [&info.id].into_iter().chain(&info.was).find(|id| profile.mods.contains_key(*id))
}

/// The pieces of `part`, migrated to the `state_version` of `info`.
pub(super) fn current_pieces(
    part: &ModProfile,
    info: &ModInfo,
    world: &World,
    mods: &dyn Mods,
) -> Result<BTreeMap<Id, Piece>, String> {
    if part.state_version > info.state_version {
        let (kept, read) = (part.state_version, info.state_version);
        return Err(format!("it is at `state_version` {kept}, and this build reads {read}"));
    }
    let mut pieces = BTreeMap::new();
    let mut size = 0;
    let mut fuel_used = 0;
    for (name, Piece(value)) in &part.pieces {
        let key = world.state_key(Scope::Profile, full_name(info, name));
        if value.len() > ModState::MAX_BYTES_PER_PIECE || decode::<Id>(&encode(&key.name)).is_err()
        {
            return Err(format!("`{name}` is too large, or its name is too long"));
        }
        let versions = part.state_version..info.state_version;
        let value = migrate(world, mods, &key, value, versions, &mut fuel_used)?;
        size += ModState::size(&value);
        if size > MAX_COPIED_BYTES_PER_MOD {
            return Err(format!("it is over the limit of {MAX_COPIED_BYTES_PER_MOD} bytes"));
        }
        if !value.is_empty() {
            pieces.insert(name.clone(), Piece(value));
        }
    }
    Ok(pieces)
}

fn full_name(info: &ModInfo, name: &Id) -> Id {
    format!("{}:{name}", info.id).into()
}
