//! Effects that make, move, equip, count and destroy items.

use super::checker::{Checked, Checker, check_place, check_range};
use super::costs::Costs;
use super::rule::{EffectContext, EffectRule};
use crate::rules::changes::Changes;
use crate::rules::changes::items::{
    destroy_item, equipped_in_slot_of, make_item, move_item, set_count, set_equipped,
};
use crate::rules::changes::stacks::split;
use crate::rules::listeners::Listeners;
use crate::world::{Item, ModState, World};
use shiver_sdk::Category;
use shiver_sdk::abi::effect_fields;

impl EffectRule for effect_fields::Give {
    fn check(&mut self, checker: &Checker) -> Checked {
        check_place(self.to)?;
        checker.resolve(Category::Item, &mut self.kind)?;
        checker.refuse_disabled_at_console(&checker.world.defs.items, &self.kind)
    }

    fn apply(&self, changes: &mut Changes, _context: &mut EffectContext) {
        make_item(changes, self.id, self.kind.clone(), self.to, None);
    }

    fn new_id(&mut self) -> Option<&mut u32> {
        Some(&mut self.id.0)
    }
}

impl EffectRule for effect_fields::Take {
    fn check(&mut self, _checker: &Checker) -> Checked {
        match self.to {
            Some(place) => check_place(place),
            None => Ok(()),
        }
    }

    fn apply(&self, changes: &mut Changes, _context: &mut EffectContext) {
        if changes.world().item(self.item).is_none() {
            return;
        }
        match self.to {
            Some(place) => move_item(changes, self.item, place),
            None => destroy_item(changes, self.item),
        }
    }

    fn add_listeners(&self, listeners: &mut Listeners) {
        listeners.add_item_and_holder(self.item);
    }
}

impl EffectRule for effect_fields::SetEquipped {
    fn check(&mut self, checker: &Checker) -> Checked {
        match checker.world.item(self.item) {
            Some(item) if self.on && item.def.slot.is_none() => {
                Err(format!("`{}` has no `slot`, so it cannot be equipped", item.kind))
            }
            _ => Ok(()),
        }
    }

    fn apply(&self, changes: &mut Changes, _context: &mut EffectContext) {
        let Some(item) = changes.world().item(self.item) else { return };
        let Some(holder) = item.holder() else { return };
        if item.equipped == self.on || (self.on && item.def.slot.is_none()) {
            return;
        }
        if self.on
            && let Some(worn) = equipped_in_slot_of(changes.world(), holder, self.item)
        {
            set_equipped(changes, holder, worn, false);
        }
        set_equipped(changes, holder, self.item, self.on);
    }

    fn add_listeners(&self, listeners: &mut Listeners) {
        listeners.add_item_and_holder(self.item);
    }
}

impl EffectRule for effect_fields::SetCount {
    fn check(&mut self, checker: &Checker) -> Checked {
        if let Some(item) = checker.world.item(self.item)
            && !item.def.stacks
            && self.count > item.count
        {
            return Err(format!("`{}` does not have `stacks`, so it has no count", item.kind));
        }
        check_range("a count", self.count, 0..=Item::MAX_COUNT.into())
    }

    fn apply(&self, changes: &mut Changes, _context: &mut EffectContext) {
        set_count(changes, self.item, self.count);
    }

    fn add_listeners(&self, listeners: &mut Listeners) {
        listeners.add_item_and_holder(self.item);
    }
}

impl EffectRule for effect_fields::Split {
    fn check(&mut self, _checker: &Checker) -> Checked {
        check_range("a count", self.count, 1..=Item::MAX_COUNT.into())
    }

    fn apply(&self, changes: &mut Changes, _context: &mut EffectContext) {
        split(changes, self.from, self.id, self.count);
    }

    fn add_costs(&self, world: &World, costs: &mut Costs) {
        // The new item has a copy of every mod's state, and the mod that asks pays for that.
        for (_key, value) in world.stored.in_scope(self.from.into()) {
            costs.work += 1 + value.len() / 256;
            costs.state_growth += ModState::size(value);
        }
    }

    fn new_id(&mut self) -> Option<&mut u32> {
        Some(&mut self.id.0)
    }
}
