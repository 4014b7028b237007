//! Finds the modules that a task is for.

use crate::build::Target;
use crate::error::{Result, TaskError};
use crate::repository::{BUNDLED_MODS, root};
use shiver_builder::visible_entries;

/// The mods with compiled code that are directly under `parents`. The Lua interpreter counts as one
/// of the bundled mods. If any `names` are given, it is only those.
pub fn select_mods(parents: &[&str], names: &[&str]) -> Result<Vec<Target>> {
    let mut targets = Vec::new();
    for parent in parents {
        for folder in visible_entries(&root().join(parent)) {
            if folder.join("code/Cargo.toml").exists() {
                targets.push(Target::of_mod(&folder));
            }
        }
    }
    if parents.contains(&BUNDLED_MODS) {
        targets.push(Target::interpreter());
    }
    for name in names {
        if !targets.iter().any(|target| target.name == *name) {
            return Err(TaskError::UnknownMod { name: (*name).to_owned() });
        }
    }
    targets.retain(|target| names.is_empty() || names.contains(&target.name.as_str()));
    Ok(targets)
}
