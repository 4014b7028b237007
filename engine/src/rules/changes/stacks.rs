//! Splitting stacks, and joining equal items into one.
//!
//! An item joins a stack only once its action is over. Until then a hook can still reach it by its
//! id, and make it differ.

use super::state::Changes;
use crate::content::BuiltinStat;
use crate::world::{Item, StateKey, World, WorldEvent};
use shiver_sdk::wire::Bytes;
use shiver_sdk::{ItemId, Place, Rect};

/// Notes that `item` may now be the equal of another in its place.
pub fn loosen(changes: &mut Changes, item: ItemId) {
    if changes.world().item(item).is_some_and(|item| item.def.stacks) {
        changes.loose_items.insert(item);
    }
}

/// Makes `count` of the stack `from` into an item with the reserved id `new`, if that leaves some.
pub fn split(changes: &mut Changes, from: ItemId, new: ItemId, count: u32) {
    let world = changes.world();
    let Some(stack) = world.item(from).cloned() else { return };
    let holder = stack.holder().and_then(|holder| world.actor(holder));
    let has_room =
        world.has_room_for_item() && holder.is_none_or(|holder| holder.has_room_for_item());
    if count >= stack.count || !has_room {
        return;
    }
    let mut state = Vec::new();
    for (key, value) in world.stored.in_scope(from.into()) {
        state.push((StateKey { scope: new.into(), ..key.clone() }, Bytes(value.clone())));
    }

    let Item { kind, place, corpse_of, overrides, .. } = stack;
    let log = &mut changes.log;
    log.emit(WorldEvent::CountSet { item: from, count: stack.count - count });
    log.emit(WorldEvent::ItemMade { item: new, kind, place, corpse_of });
    log.emit(WorldEvent::CountSet { item: new, count });
    if let Some(overrides) = overrides {
        log.emit(WorldEvent::OverridesSet { subject: new.into(), overrides });
    }
    for (key, value) in state {
        log.emit(WorldEvent::Stored { key, value });
    }
    loosen(changes, new);
}

/// The id of a single one of `item`, which is first split off if `item` is a stack.
pub fn take_one(changes: &mut Changes, item: ItemId) -> ItemId {
    if changes.world().item(item).is_none_or(|item| item.count == 1) {
        return item;
    }
    let one = ItemId(changes.log.reserve_ids(1));
    split(changes, item, one, 1);
    if changes.world().item(one).is_some() { one } else { item }
}

/// Joins each loose item to its equal. Returns those that have none, and so are more than their
/// holders can carry.
#[must_use]
pub fn join_loose_items(changes: &mut Changes) -> Vec<ItemId> {
    let mut unjoined = Vec::new();
    // The newest goes first, so that of two loose items the older keeps its id.
    while let Some(id) = changes.loose_items.pop_last() {
        let world = changes.world();
        let Some(item) = world.item(id).filter(|item| !item.equipped) else { continue };
        match stack_for(world, item) {
            Some(stack) => {
                let grown =
                    WorldEvent::CountSet { item: stack.id, count: stack.count + item.count };
                changes.log.emit(grown);
                changes.log.emit_item_destroyed(id);
            }
            None => unjoined.push(id),
        }
    }
    unjoined.retain(|&id| is_one_too_many(changes.world(), id));
    unjoined
}

/// Whether the holder of `item` carries more than its `capacity`.
pub fn is_one_too_many(world: &World, item: ItemId) -> bool {
    let holder = world.item(item).and_then(|item| world.actor(item.holder()?));
    holder.is_some_and(|holder| {
        world.carried(holder).count() > holder.builtin_stat(BuiltinStat::Capacity) as usize
    })
}

fn stack_for<'a>(world: &'a World, item: &Item) -> Option<&'a Item> {
    let is_equal = |stack: &&Item| world.can_join(item, stack);
    match item.place {
        Place::Carried(holder) => world.carried(world.actor(holder)?).find(is_equal),
        Place::Floor(pos) => {
            let on_cell = world.here.floor_items(Rect::around(pos, 0));
            on_cell.filter_map(|(_, id)| world.item(id)).find(is_equal)
        }
        _ => None,
    }
}
