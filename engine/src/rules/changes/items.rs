//! Making items, moving them, equipping them and destroying them.

use super::footing::watch_footing;
use super::placement::place_for_item;
use super::stacks::{is_one_too_many, join_loose_items, loosen};
use super::state::Changes;
use super::statuses::cap_hp;
use crate::content::MonsterDef;
use crate::world::{World, WorldEvent};
use shiver_sdk::facts::Facts;
use shiver_sdk::{ActorId, Event, Id, ItemId, Place};

/// What an actor does with the items that it starts with.
#[derive(Clone, Copy, PartialEq)]
pub enum StartingUse {
    Carry,
    /// It equips each one whose slot is free, and carries the others.
    Equip,
}

/// Makes an item under a reserved id, if there is room and its kind is not disabled.
pub fn make_item(
    changes: &mut Changes,
    item: ItemId,
    kind: Id,
    place: Place,
    corpse_of: Option<Id>,
) {
    if !changes.world().defs.items.is_disabled(&kind) {
        make_item_even_if_disabled(changes, item, kind, place, corpse_of);
    }
}

/// Makes an item under a reserved id, if there is room. This is for giving back one that was lost.
pub fn make_item_even_if_disabled(
    changes: &mut Changes,
    item: ItemId,
    kind: Id,
    place: Place,
    corpse_of: Option<Id>,
) {
    let world = changes.world();
    if !world.has_room_for_item() || world.defs.items.get(&kind).is_none() {
        return;
    }
    let Some(place) = place_for_item(world, &kind, place) else { return };
    changes.log.emit(WorldEvent::ItemMade { item, kind, place, corpse_of });
    after_moving(changes, item, None);
}

/// Gives `actor` a new item of each of `kinds`.
pub fn give_starting_items<'k>(
    changes: &mut Changes,
    actor: ActorId,
    kinds: impl IntoIterator<Item = &'k Id>,
    starting_use: StartingUse,
) {
    for kind in kinds.into_iter().take(MonsterDef::MAX_STARTING_ITEMS) {
        if !changes.world().has_room_for_item() {
            return;
        }
        let item = ItemId(changes.log.reserve_ids(1));
        make_item(changes, item, kind.clone(), actor.into(), None);

        let world = changes.world();
        let can_be_equipped =
            world.item(item).is_some_and(|item| item.holder().is_some() && item.def.slot.is_some());
        if starting_use == StartingUse::Equip
            && can_be_equipped
            && equipped_in_slot_of(world, actor, item).is_none()
        {
            set_equipped(changes, actor, item, true);
        }
    }
}

/// What `actor` has equipped in the slot that `item` needs.
pub fn equipped_in_slot_of(world: &World, actor: ActorId, item: ItemId) -> Option<ItemId> {
    let slot = &world.item(item)?.def.slot;
    let mut carried = world.carried(world.actor(actor)?);
    carried.find(|other| other.equipped && other.def.slot == *slot).map(|other| other.id)
}

pub fn move_item(changes: &mut Changes, id: ItemId, place: Place) {
    let Some(item) = changes.world().here.items.get(&id) else { return };
    if item.place == place {
        return;
    }
    let Some(to) = place_for_item(changes.world(), &item.kind, place) else { return };

    let old_holder = item.holder();
    if item.equipped
        && let Some(holder) = old_holder
    {
        set_equipped(changes, holder, id, false);
    }
    watch_footing(changes, old_holder, |changes| {
        changes.log.emit(WorldEvent::ItemMoved { item: id, to })
    });
    after_moving(changes, id, old_holder);
}

fn after_moving(changes: &mut Changes, id: ItemId, old_holder: Option<ActorId>) {
    let Some(item) = changes.world().describe_item(id) else { return };
    // An item can change the `max_hp` of whoever carries it.
    for holder in [old_holder, item.holder].into_iter().flatten() {
        cap_hp(&mut changes.log, holder);
    }
    changes.announce(Event::item_moved(item, old_holder));
    loosen(changes, id);
}

pub fn set_equipped(changes: &mut Changes, actor: ActorId, item: ItemId, equipped: bool) {
    watch_footing(changes, Some(actor), |changes| {
        changes.log.emit(WorldEvent::EquippedSet { item, equipped })
    });
    changes.announce(Event::equipped(actor, item, equipped));
    cap_hp(&mut changes.log, actor);
    loosen(changes, item);
}

/// Sets how many there are in a stack, and destroys it if that is none.
pub fn set_count(changes: &mut Changes, id: ItemId, count: u32) {
    let Some(item) = changes.world().item(id) else { return };
    // A stack whose definition no longer `stacks` can still be used up.
    let count = if item.def.stacks { count } else { count.min(item.count) };
    if count == 0 {
        destroy_item(changes, id);
    } else if count != item.count {
        changes.log.emit(WorldEvent::CountSet { item: id, count });
    }
}

/// Joins loose items to their stacks. One that a full pack has no room for falls to the floor.
pub fn settle_stacks(changes: &mut Changes) {
    let too_many = join_loose_items(changes);
    for &item in &too_many {
        if is_one_too_many(changes.world(), item)
            && let Some(described) = changes.world().describe_item(item)
        {
            move_item(changes, item, described.pos.into());
        }
    }
}

pub fn destroy_item(changes: &mut Changes, id: ItemId) {
    let holder = changes.world().item(id).and_then(|item| item.holder());
    watch_footing(changes, holder, |changes| changes.log.emit_item_destroyed(id));
    if let Some(holder) = holder {
        cap_hp(&mut changes.log, holder);
    }
}
