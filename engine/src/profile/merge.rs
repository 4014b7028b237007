//! Brings a profile up to date with what one run has written.

use super::copy::{current_pieces, id_in};
use super::file::{ModProfile, Piece, Profile};
use crate::content::ModInfo;
use crate::rules::{Mods, migrate};
use crate::world::{ProfileWrite, World, joined_lists};
use shiver_sdk::{Id, Scope};

/// Merges each write of the run that `profile` does not have yet, so doing this twice changes
/// nothing. Returns why some could not be merged. Those are tried again the next time.
pub(super) fn merge(profile: &mut Profile, world: &World, mods: &dyn Mods) -> Vec<String> {
    let mut problems = Vec::new();
    for info in world.defs.mods.iter().filter(|info| !info.absent) {
        let old_id = id_in(profile, info);
        let old = old_id.and_then(|id| profile.mods.get(id));
        match merged_part(old, info, world, mods) {
            Ok(None) => {}
            Ok(Some(part)) => {
                if let Some(old_id) = old_id {
                    profile.mods.remove(old_id);
                }
                profile.mods.insert(info.id.clone(), part);
            }
            Err(why) => {
                problems.push(format!("the profile of `{}` is not updated: {why}", info.id))
            }
        }
    }
    problems
}

/// A mod's part of the profile with the run's new writes in it, or `None` if there are none.
fn merged_part(
    old: Option<&ModProfile>,
    info: &ModInfo,
    world: &World,
    mods: &dyn Mods,
) -> Result<Option<ModProfile>, String> {
    let run = world.profile_writes.run;
    let last_merged = old.and_then(|old| old.merged.get(&run)).copied().unwrap_or(0);
    let is_new = |&(name, write): &(&Id, &ProfileWrite)| {
        *name.owner() == *info.id && write.number > last_merged
    };
    let mut writes = world.profile_writes.iter().filter(is_new).peekable();
    if writes.peek().is_none() {
        return Ok(None);
    }

    let mut part = ModProfile { state_version: info.state_version, ..ModProfile::default() };
    if let Some(old) = old {
        part.pieces = current_pieces(old, info, world, mods)?;
        part.merged = old.merged.clone();
    }
    let mut fuel_used = 0;
    for (name, write) in writes {
        let mut value = write.value.0.clone();
        if !value.is_empty() {
            let key = world.state_key(Scope::Profile, name.clone());
            let versions = write.state_version..info.state_version;
            value = migrate(world, mods, &key, &value, versions, &mut fuel_used)?;
        }
        put(&mut part, name.name().into(), value, write.is_addition)?;
    }
    part.merged.insert(run, world.profile_writes.count);
    Ok(Some(part))
}

fn put(part: &mut ModProfile, name: Id, value: Vec<u8>, is_addition: bool) -> Result<(), String> {
    if !is_addition && value.is_empty() {
        part.pieces.remove(&name);
    } else if !is_addition {
        part.pieces.insert(name, Piece(value));
    } else if !value.is_empty() {
        let old = part.pieces.get(&name).map_or(&[][..], |piece| &piece.0);
        let list = joined_lists(old, &value).ok_or(format!("`{name}` is no longer a list"))?;
        part.pieces.insert(name, Piece(list));
    }
    Ok(())
}
