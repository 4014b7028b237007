//! Decides which games a setting belongs to, from what its mod adds to them.

use crate::content::{Def, DefTable, GameDef};
use crate::world::World;
use shiver_sdk::Id;

/// Whether `setting` can matter in the game that is being played. It cannot if its mod defines or
/// patches other games, and has no part in this one.
pub fn belongs_to_game(setting: &Id, world: &World) -> bool {
    let mod_id = setting.owner();
    let has_part_in =
        |id: &Id, game: &Def<GameDef>| id.owner() == mod_id || game.about.others.contains(mod_id);
    let is_clock = world.game.clock.as_ref().is_some_and(|clock| clock.0 == *setting);
    if is_clock || has_part_in(&world.game_id, &world.game) {
        return true;
    }

    let defs = &world.defs;
    let has_other_game = defs.games.iter().any(|(id, game)| has_part_in(id, game));
    let is_in_every_game = defs.mod_info(mod_id).is_some_and(|info| !info.behaviours.is_empty())
        || defs.wrappers.iter().any(|(id, _)| id.owner() == mod_id);
    let game_mod = world.game_id.owner();
    !has_other_game
        || is_in_every_game
        || world.game.levels.iter().any(|level| level.0.owner() == mod_id)
        || patches(mod_id, game_mod, &defs.levels)
        || patches(mod_id, game_mod, &defs.spawns)
        || patches(mod_id, game_mod, &defs.pools)
        || patches(mod_id, game_mod, &defs.monsters)
        || patches(mod_id, game_mod, &defs.items)
}

/// Whether the mod `mod_id` wrote some of a definition that `other_mod` has in `table`.
fn patches<T: Clone>(mod_id: &str, other_mod: &str, table: &DefTable<T>) -> bool {
    table.iter().any(|(id, def)| id.owner() == other_mod && def.about.others.contains(mod_id))
}
