//! Applies the events that change items.

use super::actors::{actor_mut, update_derived};
use super::checks::{require, require_unused_id};
use crate::content::{Def, Definitions, ItemDef};
use crate::world::{Actor, Item, Level, WorldError, WorldState};
use shiver_sdk::{Action, ActorId, Id, ItemId, Place};
use std::sync::Arc;

const NO_SUCH_ITEM: WorldError = WorldError("an item is not on the level");

pub fn make(
    state: &mut WorldState,
    id: ItemId,
    kind: &Id,
    place: Place,
    corpse_of: &Option<Id>,
) -> Result<(), WorldError> {
    require_unused_id(&state.here, id.0, state.next_id)?;
    require(state.has_room_for_item(), "a level is over the limit of 100,000 items")?;
    let item = Item {
        id,
        kind: kind.clone(),
        def: item_def(&state.defs, kind)?,
        place,
        equipped: false,
        corpse_of: corpse_of.clone(),
        noticed: false,
        count: 1,
        overrides: None,
        letter: None,
        was_dropped: false,
    };
    put_in_place(state, item)
}

pub fn move_to(state: &mut WorldState, id: ItemId, place: Place) -> Result<(), WorldError> {
    let item = take_from_place(state, id)?;
    let is_being_dropped = |player: &Actor| player.last_action == Action::Drop(id);
    let was_dropped = item.holder() == Some(ActorId::PLAYER)
        && state.actor(ActorId::PLAYER).is_some_and(is_being_dropped);
    put_in_place(state, Item { place, equipped: false, noticed: false, was_dropped, ..item })
}

pub fn set_equipped(state: &mut WorldState, id: ItemId, equipped: bool) -> Result<(), WorldError> {
    let item = item_mut(&mut state.here, id)?;
    item.equipped = equipped;
    let holder = item.holder().ok_or(WorldError("an item on the floor is equipped"))?;
    update_derived(state, holder);
    Ok(())
}

pub fn notice(level: &mut Level, id: ItemId) -> Result<(), WorldError> {
    item_mut(level, id)?.noticed = true;
    Ok(())
}

pub fn set_count(level: &mut Level, id: ItemId, count: u32) -> Result<(), WorldError> {
    require((1..=Item::MAX_COUNT).contains(&count), "a stack is empty, or too large")?;
    item_mut(level, id)?.count = count;
    Ok(())
}

pub fn destroy(state: &mut WorldState, id: ItemId) -> Result<(), WorldError> {
    take_from_place(state, id)?;
    state.removed_this_turn.push(id.into());
    Ok(())
}

/// The definition of the item `kind`, even if its mod is missing.
pub fn item_def(defs: &Definitions, kind: &Id) -> Result<Arc<Def<ItemDef>>, WorldError> {
    defs.items.get_even_if_absent(kind).cloned().ok_or(WorldError("an item is not defined"))
}

pub fn item_mut(level: &mut Level, id: ItemId) -> Result<&mut Item, WorldError> {
    level.items.get_mut(&id).ok_or(NO_SUCH_ITEM)
}

/// Takes an item out of the level, and off the floor or out of its holder's pack.
fn take_from_place(state: &mut WorldState, id: ItemId) -> Result<Item, WorldError> {
    let item = state.here.items.remove(&id).ok_or(NO_SUCH_ITEM)?;
    if let Place::Floor(pos) = item.place {
        state.here.floor.remove(&(pos, id));
    } else if let Some(holder) = item.holder() {
        actor_mut(&mut state.here, holder)?.items.retain(|&carried| carried != id);
        update_derived(state, holder);
    }
    Ok(item)
}

/// Adds an item to the level, and to the floor or the pack that its `place` names.
fn put_in_place(state: &mut WorldState, mut item: Item) -> Result<(), WorldError> {
    item.letter = letter_for(state, &item);
    let id = item.id;
    let place = item.place;
    state.here.items.insert(id, item);
    match place {
        Place::Floor(pos) if state.here.bounds().contains(pos) => {
            state.here.floor.insert((pos, id));
        }
        Place::Carried(holder) => {
            let actor = actor_mut(&mut state.here, holder)?;
            require(actor.has_room_for_item(), "an actor carries too much")?;
            actor.items.push(id);
            update_derived(state, holder);
        }
        _ => return Err(WorldError("an item is put nowhere")),
    }
    Ok(())
}

/// The letter of an item that is about to be put in its place. Those that are used up one by one
/// share their kind's, so that it stays when the first has gone. One that comes back has its old letter,
/// if that is free.
fn letter_for(state: &WorldState, item: &Item) -> Option<char> {
    let holder = item.holder().and_then(|id| state.actor(id));
    let Some(player) = holder.filter(|holder| holder.is_player()) else { return item.letter };
    let is_gear = item.def.slot.is_some() && !item.def.stacks;
    let mut taken = Vec::new();
    for other in player.items.iter().filter_map(|id| state.here.items.get(id)) {
        if !is_gear && other.kind == item.kind && other.corpse_of == item.corpse_of {
            return other.letter;
        }
        taken.extend(other.letter);
    }
    item.letter.into_iter().chain(Item::letters()).find(|letter| !taken.contains(letter))
}
