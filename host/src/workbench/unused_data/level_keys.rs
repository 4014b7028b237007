//! Finds the keys of a level that only the other kind of level, drawn or generated, would use.

use super::checked_mod::CheckedMod;
use crate::diagnostic::Diagnostic;

/// A note for each such key that the mod wrote.
pub fn find_unused_level_keys(checked: &CheckedMod) -> Vec<Diagnostic> {
    let mut notes = Vec::new();
    for (id, level) in checked.defs.levels.iter() {
        let Some(node) = checked.content.written.get("level", id) else { continue };
        let is_drawn = level.map.is_some();
        let unused_keys: &[&str] =
            if is_drawn { &["width", "height", "fill"] } else { &["legend"] };
        let used_with = if is_drawn { "generator" } else { "map" };
        for key in unused_keys {
            if let Some(value) = node.get(key)
                && value.owner == *checked.id
            {
                let note = Diagnostic::note(format!("`{key}` has no effect on `{id}`"))
                    .hint(format!("only a level with a `{used_with}` uses it"));
                notes.push(note.at(&value.location));
            }
        }
    }
    notes
}
