//! Finds the meters for which the sidebar has no room.

use super::checked_mod::CheckedMod;
use crate::content::MeterDef;
use crate::diagnostic::Diagnostic;
use std::collections::BTreeSet;

/// A warning for each meter that is left out in some game to which the mod adds one.
pub fn find_meters_without_room(checked: &CheckedMod) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    let mut reported = BTreeSet::new();
    for (game, _) in checked.defs.games.iter() {
        let meters = || checked.defs.meters_of(game);
        let written_by_mod = meters().filter(|(id, def)| checked.wrote_some_of(id, &def.about));
        let Some((last_of_mod, _)) = written_by_mod.last() else { continue };

        for (id, def) in meters().skip(MeterDef::MAX_SHOWN) {
            if !reported.insert(id) {
                continue;
            }
            let message = format!("the sidebar has no room for the meter `{id}` in `{game}`");
            let hint = format!(
                "it shows the first {} by id, and the rest only when the player looks at themselves; \
                 remove a meter, or list only other `games`",
                MeterDef::MAX_SHOWN
            );
            let at_fault = if checked.wrote_some_of(id, &def.about) { id } else { last_of_mod };
            let warning = Diagnostic::warning(message).hint(hint);
            warnings.push(checked.locate(warning, "meter", at_fault, "stat"));
        }
    }
    warnings
}
