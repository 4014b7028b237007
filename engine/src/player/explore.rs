//! Chooses where the player goes, and what the player picks up, when exploring automatically.

use super::knowledge::Knowledge;
use crate::world::{Item, World};
use shiver_sdk::facts::Facts;
use shiver_sdk::geometry::DistanceMap;
use shiver_sdk::{Action, Dir, ItemId, Pos};

/// Picks up a wanted item that is underfoot. Otherwise it steps toward a wanted item or toward what
/// is unseen, whichever is nearer. Returns `None` if neither can be reached.
pub fn next_action(knowledge: &Knowledge) -> Option<Action> {
    let wanted = wanted_items(knowledge);
    if let Some(&(_, item)) = wanted.iter().find(|(pos, _)| *pos == knowledge.world.player().pos) {
        return Some(Action::PickUp(item));
    }
    let is_goal = |pos| wanted.iter().any(|&(at, _)| at == pos) || is_frontier(knowledge, pos);
    knowledge.step_toward_nearest(is_goal).map(Action::Move)
}

/// The first step toward the nearest wanted item to which there is a safe way, unless one is underfoot.
pub fn step_toward_wanted(knowledge: &Knowledge) -> Option<Dir> {
    let world = knowledge.world;
    let mut cells: Vec<Pos> = wanted_items(knowledge).into_iter().map(|(pos, _)| pos).collect();
    if cells.is_empty() {
        return None;
    }
    let safe_cost = |pos| knowledge.cost(pos).filter(|_| !knowledge.may_be_unsafe(pos));
    let safe_ways =
        DistanceMap::toward(world.bounds(), &[world.player().pos], world.steps(), safe_cost);
    cells.retain(|&pos| safe_ways.at(pos).is_some());
    knowledge.step_toward(&cells)
}

fn wanted_items(knowledge: &Knowledge) -> Vec<(Pos, ItemId)> {
    let mut wanted = Vec::new();
    for (pos, item) in knowledge.items(knowledge.world.bounds()) {
        if is_wanted(knowledge.world, item) && !knowledge.may_be_unsafe(pos) {
            wanted.push((pos, item.id));
        }
    }
    wanted
}

/// The first step toward the nearest cell from which something unseen could be seen.
pub fn step_toward_unseen(knowledge: &Knowledge) -> Option<Dir> {
    knowledge.step_toward_nearest(|pos| is_frontier(knowledge, pos))
}

/// Whether exploring picks `item` up.
pub fn is_wanted(world: &World, item: &Item) -> bool {
    let player = world.player();
    if item.was_dropped || !world.can_take(player, item) {
        return false;
    }
    // Leaving an unknown thing where it lies would tell the player something about it.
    if !world.is_kind_of_item_known(item) {
        return true;
    }

    // One of each kind of equipment is enough.
    let is_the_same = |carried: &Item| {
        carried.kind == item.kind && world.item_name(carried) == world.item_name(item)
    };
    let is_spare =
        item.def.slot.is_some() && !item.def.stacks && world.carried(player).any(is_the_same);
    item.def.gather && !is_spare
}

/// Whether the player could stand on `pos`, and it is next to a cell that has never been seen.
fn is_frontier(knowledge: &Knowledge, pos: Pos) -> bool {
    let is_unseen = |pos| knowledge.world.here.remembered.get(pos) == Some(&None);
    Dir::STRAIGHT.iter().any(|&dir| is_unseen(pos + dir))
        && knowledge.cost(pos).is_some()
        && !knowledge.has_bystander(pos)
}
