//! Finds the disabled definitions that a game cannot do without.

use super::checked_mod::CheckedMod;
use crate::content::DefTable;
use crate::diagnostic::Diagnostic;
use shiver_sdk::Id;

/// A warning for each game whose `player` or `ground` is disabled, since those are made anyway.
pub fn find_disabled_essentials(checked: &CheckedMod) -> Vec<Diagnostic> {
    let defs = checked.defs;
    let mut warnings = Vec::new();
    for (id, game) in defs.games.iter() {
        let mut warn = |key: &str, kind: &Id| {
            let message = format!("`{kind}` is disabled, but is still the `{key}` of `{id}`");
            let warning =
                Diagnostic::warning(message).hint(format!("give the game another `{key}`"));
            warnings.push(checked.locate(warning, "game", id, key));
        };
        if is_disabled_by_mod(checked, &defs.monsters, &game.player) {
            warn("player", &game.player);
        }
        if is_disabled_by_mod(checked, &defs.tiles, &game.ground) {
            warn("ground", &game.ground);
        }
    }
    warnings
}

fn is_disabled_by_mod<T: Clone>(checked: &CheckedMod, table: &DefTable<T>, id: &Id) -> bool {
    table.get(id).is_some_and(|def| def.about.disabled && checked.wrote_some_of(id, &def.about))
}
