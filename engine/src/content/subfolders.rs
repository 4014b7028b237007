//! Keeps a mod loading that has things in the subfolders of `data/` which are not meant as data.
//!
//! Shiver 0.1 did not read those folders, so a mod made for it may keep drafts or old copies there.

use super::dependencies::SHIVER_KEY;
use super::files::ModFiles;
use super::manifest::PATCH_KEY;
use super::mod_summary::ModSummary;
use super::registry::Definitions;
use super::tree::TomlNode;
use crate::diagnostic::{Diagnostic, Error, Result};
use shiver_sdk::Id;
use std::collections::BTreeMap;

/// A mod that is loaded without the data in its subfolders.
pub struct SkippedSubfolders {
    pub mod_id: Id,
    /// What went wrong when they were loaded.
    problems: Vec<Diagnostic>,
}

impl SkippedSubfolders {
    pub fn warning(&self) -> Diagnostic {
        let reason = self.problems.first().map(Diagnostic::with_place).unwrap_or_default();
        let message =
            format!("`{}` is loaded without the subfolders of data/: {reason}", self.mod_id);
        Diagnostic::warning(message).hint(
            "fix that or move the folder out of data/; with `shiver = \">=0.2\"` it is an error",
        )
    }
}

/// Calls `load` with `mods`. If that fails in a mod that may have been made for Shiver 0.1, it is
/// called again without that mod's subfolders, and is told so.
pub fn load_or_skip_subfolders<T>(
    mut mods: Vec<ModFiles>,
    load: impl Fn(Vec<ModFiles>, Vec<&SkippedSubfolders>) -> Result<T>,
) -> Result<T> {
    if !mods.iter().any(ModFiles::has_subfolder_data) {
        return load(mods, Vec::new());
    }
    let mut skipped = BTreeMap::new();
    loop {
        let error = match load(mods.clone(), skipped.values().collect()) {
            Ok(loaded) => return Ok(loaded),
            Err(error) => error,
        };
        let count_before = skipped.len();
        for (index, files) in mods.iter_mut().enumerate() {
            let mut problems = files.own_problems(&error);
            problems.extend(files.subfolder_data.as_ref().err().cloned());
            if !problems.is_empty()
                && files.has_subfolder_data()
                && let Some(mod_id) = id_if_made_for_first_release(files)
            {
                files.skip_subfolders();
                skipped.insert(index, SkippedSubfolders { mod_id, problems });
            }
        }
        if skipped.len() == count_before {
            return Err(with_first_problems(error, &mods, skipped));
        }
    }
}

/// A mod was not made for Shiver 0.1 if it asks for a version of Shiver, which that one could not
/// read, if it has scripts, or if it would have nothing without its subfolders.
fn id_if_made_for_first_release(files: &ModFiles) -> Option<Id> {
    let manifest = TomlNode::parse(&files.manifest).ok()?;
    let mut tables = Definitions::TABLES.iter().chain([&PATCH_KEY]);
    let has_content = !files.data.is_empty()
        || files.code.is_some()
        || !files.theme.files.is_empty()
        || tables.any(|table| manifest.get(table).is_some());
    if manifest.get(SHIVER_KEY).is_some() || files.scripts().is_some() || !has_content {
        return None;
    }
    Some(ModSummary::from_tree(&manifest)?.id)
}

/// A mod that also fails without its subfolders is reported with the problems that it had with them,
/// since the others may come only from skipping them.
fn with_first_problems(
    mut error: Error,
    mods: &[ModFiles],
    skipped: BTreeMap<usize, SkippedSubfolders>,
) -> Error {
    for (index, skipped) in skipped {
        let count_before = error.problems.len();
        error.problems.retain(|problem| !mods[index].holds(problem));
        if error.problems.len() < count_before {
            error.problems.extend(skipped.problems);
        } else {
            error.problems.push(skipped.warning());
        }
    }
    error
}
