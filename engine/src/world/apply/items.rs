//! Events that change items.

use super::{Applied, Impossible, require};
use crate::world::{Item, State};
use shiver_sdk::{Id, ItemId, Place};

const ITEMS_PER_LEVEL: usize = 100_000;
/// More than any `capacity`, since dormant items take no room.
const ITEMS_PER_ACTOR: usize = 256;

impl State {
    /// Whether the current level can take another item.
    pub fn has_room_for_item(&self) -> bool {
        self.here.items.len() < ITEMS_PER_LEVEL
    }

    /// Whether `actor` can carry another item.
    pub fn can_carry_more(&self, actor: &crate::world::Actor) -> bool {
        let capacity = actor.number(crate::content::BuiltinStat::Capacity);
        self.carried(actor).count() < capacity as usize && actor.items.len() < ITEMS_PER_ACTOR
    }

    pub(super) fn make_item(
        &mut self,
        id: ItemId,
        kind: &Id,
        place: Place,
        corpse_of: &Option<Id>,
    ) -> Applied {
        self.check_new_id(id.0)?;
        require(self.has_room_for_item(), "a level is over the limit of 100,000 items")?;
        let def = self
            .defs
            .items
            .get_even_if_absent(kind)
            .ok_or(Impossible("an item is not defined"))?
            .clone();
        let (kind, corpse_of) = (kind.clone(), corpse_of.clone());
        self.set_down(Item { id, kind, def, place, equipped: false, corpse_of, noticed: false })
    }

    pub(super) fn move_item(&mut self, id: ItemId, place: Place) -> Applied {
        let item = self.take_up(id)?;
        self.set_down(Item { place, equipped: false, noticed: false, ..item })
    }

    pub(super) fn equip(&mut self, id: ItemId, equipped: bool) -> Applied {
        let item = self.item_mut(id)?;
        item.equipped = equipped;
        let holder = item.holder().ok_or(Impossible("an item on the floor is equipped"))?;
        self.derive(holder);
        Ok(())
    }

    pub(super) fn destroy_item(&mut self, id: ItemId) -> Applied {
        self.take_up(id)?;
        self.depart(id);
        Ok(())
    }

    pub(super) fn item_mut(&mut self, id: ItemId) -> Result<&mut Item, Impossible> {
        self.here.items.get_mut(&id).ok_or(NO_ITEM)
    }

    fn take_up(&mut self, id: ItemId) -> Result<Item, Impossible> {
        let item = self.here.items.remove(&id).ok_or(NO_ITEM)?;
        match item.place {
            Place::Floor(pos) => _ = self.here.floor.remove(&(pos, id)),
            Place::Carried(holder) => {
                self.change(holder, |actor| actor.items.retain(|&held| held != id))?
            }
            _ => {}
        }
        Ok(item)
    }

    fn set_down(&mut self, item: Item) -> Applied {
        let (id, place) = (item.id, item.place);
        self.here.items.insert(id, item);
        match place {
            Place::Floor(pos) if self.here.bounds().contains(pos) => {
                _ = self.here.floor.insert((pos, id))
            }
            Place::Carried(holder) => {
                require(
                    self.actor_mut(holder)?.items.len() < ITEMS_PER_ACTOR,
                    "an actor carries too much",
                )?;
                self.change(holder, |actor| actor.items.push(id))?;
            }
            _ => return Err(Impossible("an item is put nowhere")),
        }
        Ok(())
    }
}

const NO_ITEM: Impossible = Impossible("an item is not on the level");
