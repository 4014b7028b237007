//! Where the stairs of the player's level lead, also when the game's levels have changed in mid-run.

use crate::world::{Level, World};
use shiver_sdk::facts::Facts;
use shiver_sdk::geometry::DistanceMap;
use shiver_sdk::{Id, Pos, Way};

/// What comes of taking the stairs.
pub enum StairsLead {
    To(Id),
    ToVictory,
    Nowhere,
}

/// Where the stairs at `pos` lead. Their cell decides first, then their level's definition, and last
/// the game's `levels`.
///
/// Only the stairs down from the last level that the game lists, or from a scenario's map, win, and
/// only if neither of the first two names a level.
pub fn where_stairs_lead(world: &World, pos: Pos, way: Way) -> StairsLead {
    let stairs = world.here.terrain(pos).filter(|terrain| terrain.def.stairs == Some(way));
    let of_cell = stairs.and_then(|terrain| terrain.cell.leads_to.clone());
    let Some(named) = of_cell.or_else(|| world.defs.linked_level(&world.here.id, way)) else {
        return way_through_game(world, way);
    };
    if named != world.here.id && can_be_entered(world, &named) {
        return StairsLead::To(named);
    }
    match way_through_game(world, way) {
        StairsLead::ToVictory => StairsLead::Nowhere,
        lead => lead,
    }
}

fn way_through_game(world: &World, way: Way) -> StairsLead {
    let here = &world.here.id;
    let is_scenario = &**here == Level::SCENARIO;
    let is_last = is_scenario || world.game.levels.last().is_some_and(|last| last.0 == *here);
    let next = if is_scenario {
        None
    } else if world.is_level_listed(here) {
        next_listed_level(world, way)
    } else {
        nearest_level_of_game(world, way)
    };
    match next {
        Some(level) => StairsLead::To(level.clone()),
        None if is_last && way == Way::Down => StairsLead::ToVictory,
        None => StairsLead::Nowhere,
    }
}

/// The next level in the game's list, passing over those that cannot be made.
fn next_listed_level(world: &World, way: Way) -> Option<&Id> {
    let levels = &world.game.levels;
    let here = &world.here.id;
    let index = levels.iter().position(|level| level.0 == *here)?;
    let is_destination = |level: &&Id| *level != here && can_be_entered(world, level);
    match way {
        Way::Down => levels[index..].iter().map(|level| &level.0).find(is_destination),
        Way::Up => levels[..index].iter().rev().map(|level| &level.0).find(is_destination),
    }
}

/// The way from a level that the game does not list back into the game. If no level lies below,
/// the way down leads to the level above, from which the run can be finished.
fn nearest_level_of_game(world: &World, way: Way) -> Option<&Id> {
    let is_destination = |level: &&Id| {
        let is_part_of_game = world.is_level_listed(level) || &***level == Level::SCENARIO;
        is_part_of_game && can_be_entered(world, level)
    };
    let above = world.level_order.above(&world.here.id).find(is_destination);
    match way {
        Way::Down => world.level_order.below(&world.here.id).find(is_destination).or(above),
        Way::Up => above,
    }
}

/// A game can list the level of a mod that lies dormant, because its migration failed.
fn can_be_entered(world: &World, level: &Id) -> bool {
    if world.elsewhere.contains_key(level) {
        return true;
    }
    let Some(def) = world.defs.level(level) else { return false };
    def.generator.as_ref().is_none_or(|generator| world.defs.has_mod(generator.owner()))
}

/// Whether a change of mods has left the player with no stairs down to walk to. The player can then
/// go down from any cell, though never to victory.
///
/// That happens on a level whose definition is gone, along with whatever opened its way out, and on
/// one that was made as the last level and now has others below it.
pub fn is_stranded(world: &World) -> bool {
    let level = &world.here;
    let is_gone = world.defs.level(&level.id).is_none();
    let is_no_longer_last =
        level.was_made_last && world.game.levels.last().is_some_and(|last| last.0 != level.id);
    // A scenario's map has no definition to lose.
    &*level.id != Level::SCENARIO
        && (is_gone || is_no_longer_last)
        && matches!(where_stairs_lead(world, world.player().pos, Way::Down), StairsLead::To(_))
        && !can_walk_to_stairs_down(world)
}

fn can_walk_to_stairs_down(world: &World) -> bool {
    let player = world.player();
    let cost = |pos| world.cost(pos, player.derived.gait);
    let distances = DistanceMap::toward(world.bounds(), &[player.pos], world.steps(), cost);
    world.bounds().cells().any(|pos| {
        let terrain = world.here.terrain(pos);
        terrain.is_some_and(|terrain| terrain.def.stairs == Some(Way::Down))
            && distances.at(pos).is_some()
    })
}
