//! Finds the commands that ask for a key which another command has.

use super::checked_mod::CheckedMod;
use crate::diagnostic::Diagnostic;
use crate::scene::{Key, KeyMap};
use shiver_sdk::{ActorId, Id};
use std::collections::BTreeSet;

/// A warning for each command that loses its key in some game, if the mod wrote it or the winner.
pub fn find_key_clashes(checked: &CheckedMod) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    let is_written_by_mod = |id: &Id| {
        checked.defs.commands.get(id).is_some_and(|def| checked.wrote_some_of(id, &def.about))
    };
    if !checked.defs.commands.iter().any(|(id, _)| is_written_by_mod(id)) {
        return warnings;
    }

    let mut reported = BTreeSet::new();
    for (game, _) in checked.defs.games.iter() {
        let world = checked.empty_world(game, 0);
        let Some(world) = world.filter(|world| world.is_steered(ActorId::PLAYER)) else { continue };
        let keys = KeyMap::new(&world, true, false, &[]);
        for (id, command) in world.commands() {
            let Some(key) = command.key.map(|glyph| Key::Char(glyph.0)) else { continue };
            let Some(holder) = keys.binding_of(key) else { continue };
            let holder_id = Id::from(&*holder.name);
            let concerns_mod = is_written_by_mod(id) || is_written_by_mod(&holder_id);
            if holder_id == *id || !concerns_mod || !reported.insert(id.clone()) {
                continue;
            }

            let mut message = format!(
                "the command `{id}` cannot have the key `{key}`, which is for `{holder_id}` (\"{}\")",
                holder.label
            );
            if checked.defs.commands.get(&holder_id).is_some() {
                message += &format!(" in `{game}`");
            }
            let at_fault = if is_written_by_mod(id) { id } else { &holder_id };
            let warning =
                Diagnostic::warning(message).hint("choose another key, or list only other `games`");
            warnings.push(checked.locate(warning, "command", at_fault, "key"));
        }
    }
    warnings
}
