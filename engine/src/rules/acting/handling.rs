//! Picking up, dropping, wearing and throwing.

use super::splash;
use crate::rules::hooks::Intercept;
use crate::rules::play::{Play, by};
use shiver_sdk::facts::{Facts, line_of_fire};
use shiver_sdk::{Action, ActorId, Effect, Flash, ItemId, Place, Pos, Refusal};

impl Play<'_> {
    pub(super) fn handle(&mut self, actor: ActorId, item: ItemId, to: Place, template: &str) {
        self.tell_of(actor, template, [("item", self.item_word(item))]);
        self.move_item(item, to);
    }

    /// Takes off what is in `item`'s slot, as an action that behaviours can forbid.
    pub(super) fn clear_slot(&mut self, id: ActorId, item: ItemId) -> Result<(), Refusal> {
        let (actor, slot) =
            (self.world.actor(id), self.world.item(item).map(|item| &item.def.slot));
        let mut carried = actor.into_iter().flat_map(|actor| self.world.carried(actor));
        let worn = carried
            .find(|other| other.equipped && Some(&other.def.slot) == slot)
            .map(|other| other.id);
        drop(carried);
        if let Some(worn) = worn {
            if self.intercept_action(id, Action::Unequip(worn))? != Action::Unequip(worn) {
                return Err(Refusal::Unable);
            }
            self.equip(id, worn, false);
        }
        Ok(())
    }

    pub(super) fn equip(&mut self, actor: ActorId, item: ItemId, on: bool) {
        if self.world.item(item).is_some_and(|item| item.holder() == Some(actor)) {
            let template =
                if on { "{a} {a:equip|equips} {item}." } else { "{a} {a:take|takes} off {item}." };
            self.tell_of(actor, template, [("item", self.item_word(item))]);
            self.set_equipped(actor, item, on);
        }
    }

    pub(super) fn throw(&mut self, thrower: ActorId, item: ItemId, from: Pos, target: Pos) {
        let Some(def) = self.world.item(item).map(|item| item.def.clone()) else { return };
        let mut flash = Flash::default();
        (flash.cells, flash.travels) = (line_of_fire(self.world, from, target), true);
        (flash.glyph, flash.color) = (def.glyph.0, def.color.to_string().into());
        let end = flash.cells.last().copied().unwrap_or(from);
        let hit = self.world.actor_at(end).filter(|&actor| actor != thrower);
        self.land(Effect::show(flash), &by(thrower));
        self.handle(thrower, item, end.into(), "{a} {a:throw|throws} {item}.");
        if let Some(landed) = self.world.describe_item(item) {
            self.announce(shiver_sdk::Event::landed(
                landed,
                thrower,
                hit,
                splash(self.world, &def, end),
            ));
        }
        if let Some(target) = hit.filter(|_| def.thrown.0 > 0) {
            let kind = def.damage.as_deref().cloned();
            self.land(Effect::damage(target, def.thrown.0, kind, Some(thrower)), &by(thrower));
        }
    }
}
