//! Runs each of the searches on one mod.

use super::checked_mod::CheckedMod;
use super::commands::find_key_clashes;
use super::essentials::find_disabled_essentials;
use super::inventories::find_overfull_inventories;
use super::level_keys::find_unused_level_keys;
use super::meters::find_meters_without_room;
use super::unspawned::find_unspawned;
use super::vaults::find_unplaced_vaults;
use crate::diagnostic::Diagnostic;
use crate::game::Library;
use shiver_sdk::Id;
use std::path::Path;

/// Finding the line of each location reads its file, so one search reports no more than this.
const MAX_FINDINGS: usize = 100;

/// The warnings and notes for the mod `id`, which was read from `path`.
pub fn find_unused_data(library: &Library, id: &Id, path: &Path) -> Vec<Diagnostic> {
    let checked = CheckedMod { id, content: &library.content, defs: &library.content.defs };
    let searches = [
        find_unplaced_vaults(&checked, &*library.mods),
        find_key_clashes(&checked),
        find_meters_without_room(&checked),
        find_overfull_inventories(&checked),
        find_disabled_essentials(&checked),
        find_unused_level_keys(&checked),
        find_unspawned(&checked, path),
    ];
    let mut findings = Vec::new();
    for mut found in searches {
        // Warnings come before notes, so that it is never a note that crowds one out.
        found.sort_by_key(Diagnostic::is_note);
        if found.len() > MAX_FINDINGS {
            let left_out = found.split_off(MAX_FINDINGS).len();
            findings.push(Diagnostic::note(format!("{left_out} findings are left out")));
        }
        findings.extend(found);
    }
    findings
}
