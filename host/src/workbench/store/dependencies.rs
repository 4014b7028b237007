//! Finds the installed mods that some other mods need.

use super::installed::StoredMod;
use crate::content::{ModRange, ModSummary};
use crate::disk::{bundled_mods, find_mod_folder, read_mod};
use std::collections::BTreeSet;
use std::path::PathBuf;

/// The index in `installed` of every copy of each mod that `named` need, however indirectly.
pub(super) fn needed_by(named: &[ModSummary], installed: &[StoredMod]) -> BTreeSet<usize> {
    let mut needed = BTreeSet::new();
    let mut to_visit: Vec<&ModSummary> = named.iter().collect();
    while let Some(summary) = to_visit.pop() {
        for (index, stored) in installed.iter().enumerate() {
            let is_needed = summary.needs.iter().any(|need| stored.answers_to(&need.id));
            if is_needed && needed.insert(index) {
                to_visit.extend(&stored.summary);
            }
        }
    }
    needed
}

/// The paths of those of `installed` that the mods at `named` need, however indirectly, even if they
/// are switched off. A need that none of them meets is left for loading to report.
pub fn installed_dependencies(installed: &[StoredMod], named: &[PathBuf]) -> Vec<PathBuf> {
    if installed.is_empty() {
        return Vec::new();
    }
    let named_files = named.iter().filter_map(|path| read_mod(path).ok());
    let mut present: Vec<ModSummary> =
        named_files.filter_map(|files| ModSummary::read(&files.manifest)).collect();
    let bundled: Vec<ModSummary> =
        bundled_mods().iter().filter_map(|files| ModSummary::read(&files.manifest)).collect();

    let mut needs: Vec<ModRange> =
        present.iter().flat_map(|summary| summary.needs.clone()).collect();
    let mut paths = Vec::new();
    while let Some(need) = needs.pop() {
        let is_met = |summary: &ModSummary| {
            summary.answers_to(&need.id) && need.versions.matches(&summary.version)
        };
        if present.iter().any(|summary| summary.answers_to(&need.id)) || bundled.iter().any(is_met)
        {
            continue;
        }
        // If no copy has the right version, loading the newest lets the error say which there is.
        let copies = installed.iter().filter(|stored| stored.answers_to(&need.id));
        let best = copies
            .filter_map(|stored| Some((stored, stored.summary.as_ref()?)))
            .max_by_key(|&(_, summary)| (is_met(summary), &summary.version));
        if let Some((stored, summary)) = best {
            paths.push(find_mod_folder(&stored.path));
            needs.extend(summary.needs.clone());
            present.push(summary.clone());
        }
    }
    paths
}
