//! Effects that make, move and destroy items.

use super::checker::{Checked, Checker, check_place};
use super::rule::{EffectContext, EffectRule};
use crate::rules::changes::Changes;
use crate::rules::changes::items::{destroy_item, make_item, move_item};
use crate::rules::listeners::Listeners;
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
            None => destroy_item(&mut changes.log, self.item),
        }
    }

    fn add_listeners(&self, listeners: &mut Listeners) {
        listeners.add_item(self.item);
        if let Some(holder) = listeners.world().item(self.item).and_then(|item| item.holder()) {
            listeners.add_actor(holder);
        }
    }
}
