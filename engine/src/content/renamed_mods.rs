//! Lets a mod that has changed its id stand in for the earlier one, which other mods may still name.

use super::manifest::ParsedMod;
use crate::diagnostic::{Diagnostic, Error, Result};
use shiver_sdk::Id;
use std::collections::BTreeMap;

/// Points each dependency and conflict that names an earlier id at the present one. Returns a warning
/// for each such dependency: names in data follow the rename, but code does not.
pub fn follow_renames(mods: &mut BTreeMap<Id, ParsedMod>) -> Result<Vec<Diagnostic>> {
    let present_ids = present_ids(mods)?;
    let mut warnings = Vec::new();
    for parsed in mods.values_mut() {
        for conflict in &mut parsed.conflicts {
            if let Some(new_id) = present_ids.get(&conflict.id) {
                conflict.id = new_id.clone();
            }
        }
        for dependency in &mut parsed.dependencies {
            let range = &mut dependency.range;
            let Some(new_id) = present_ids.get(&range.id) else { continue };
            let message =
                format!("`{}` uses `{}`, which is now called `{new_id}`", parsed.id, range.id);
            let hint = "its code and expressions may still name the old id, so look for an update";
            warnings.push(Diagnostic::warning(message).at(&range.location).hint(hint));
            range.id = new_id.clone();
        }
    }
    Ok(warnings)
}

/// The present id for each earlier one. It fails if a mod is there under both.
fn present_ids(mods: &BTreeMap<Id, ParsedMod>) -> Result<BTreeMap<Id, Id>> {
    let mut present_ids = BTreeMap::new();
    let mut problems = Vec::new();
    for parsed in mods.values() {
        for old_id in &parsed.was {
            if let Some(old) = mods.get(old_id) {
                let message = format!("`{}` was called `{old_id}`, and both are loaded", parsed.id);
                problems.push(
                    Diagnostic::error(message)
                        .at(&parsed.id_location)
                        .hint("they are one mod, so load only one of the two")
                        .also_at(&old.id_location, "this is the earlier one"),
                );
            }
            present_ids.insert(old_id.clone(), parsed.id.clone());
        }
    }
    Error::check(problems)?;
    Ok(present_ids)
}
