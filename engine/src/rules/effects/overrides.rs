//! The effect that makes an actor or an item differ from its kind, or changes how a kind appears.

use super::checker::{
    Checked, Checker, check_color, check_count, check_glyph, check_range, unknown,
};
use super::costs::Costs;
use super::rule::{EffectContext, EffectRule};
use crate::content::{BuiltinStat, MAX_SHINE};
use crate::rules::changes::Changes;
use crate::rules::changes::stacks::loosen;
use crate::rules::changes::statuses::cap_hp;
use crate::rules::listeners::Listeners;
use crate::world::{World, WorldEvent};
use shiver_sdk::abi::effect_fields;
use shiver_sdk::facts::Facts;
use shiver_sdk::{Category, Overrides, Subject};

const MAX_NAME_BYTES: usize = 200;
const MAX_DESCRIPTION_BYTES: usize = 2_000;
const MAX_MODIFIERS: usize = 32;
const MAX_TAGS: usize = 32;

impl EffectRule for effect_fields::Override {
    fn check(&mut self, checker: &Checker) -> Checked {
        match &mut self.subject {
            Subject::Actor(_) | Subject::Item(_) => {}
            Subject::Kind(category @ (Category::Item | Category::Monster), kind) => {
                checker.resolve(*category, kind)?;
                check_is_appearance(&self.overrides)?;
            }
            Subject::Kind(..) => return Err("only kinds of item and monster take overrides".into()),
            _ => return Err(unknown("subject")),
        }
        check_appearance(&self.overrides)?;
        check_count("tags", self.overrides.tags.len(), MAX_TAGS)?;
        check_range("a shine", self.overrides.shine.unwrap_or(0), 0..=MAX_SHINE.into())?;
        check_count("modifiers", self.overrides.modifiers.len(), MAX_MODIFIERS)?;
        for (stat, _amount) in &mut self.overrides.modifiers {
            checker.resolve(Category::Stat, stat)?;
            if &**stat == BuiltinStat::Hp.name() {
                return Err("`hp` cannot have a modifier: modify `max_hp`".into());
            }
        }
        // Two items are equal whatever the order in which their overrides were written.
        self.overrides.modifiers.sort();
        self.overrides.tags.sort();
        self.overrides.tags.dedup();
        Ok(())
    }

    fn apply(&self, changes: &mut Changes, _context: &mut EffectContext) {
        let world = changes.world();
        let affected = match self.subject {
            Subject::Actor(actor) => Some(actor),
            Subject::Item(item) => match world.item(item) {
                Some(item) => item.holder(),
                None => return,
            },
            _ => None,
        };
        if world.overrides(&self.subject) == *self.overrides {
            return;
        }
        let subject = self.subject.clone();
        changes.log.emit(WorldEvent::OverridesSet { subject, overrides: self.overrides.clone() });
        if let Some(actor) = affected {
            cap_hp(&mut changes.log, actor);
        }
        if let Subject::Item(item) = self.subject {
            loosen(changes, item);
        }
    }

    fn add_costs(&self, _world: &World, costs: &mut Costs) {
        costs.work += 4;
    }

    fn add_listeners(&self, listeners: &mut Listeners) {
        if let Subject::Item(item) = self.subject {
            listeners.add_item_and_holder(item);
        }
    }
}

fn check_is_appearance(overrides: &Overrides) -> Checked {
    let Overrides { modifiers, tags, shine, is_secret, .. } = overrides;
    if modifiers.is_empty() && tags.is_empty() && shine.is_none() && !is_secret {
        return Ok(());
    }
    Err("a kind takes only a name, a glyph, a colour and a description".into())
}

fn check_appearance(overrides: &Overrides) -> Checked {
    if let Some(name) = &overrides.name {
        check_count("bytes in a name", name.len(), MAX_NAME_BYTES)?;
        if name.trim().is_empty() || name.contains('\n') {
            return Err("a name must be one line, and not empty".into());
        }
    }
    if let Some(description) = &overrides.description {
        check_count("bytes in a description", description.len(), MAX_DESCRIPTION_BYTES)?;
    }
    if let Some(glyph) = overrides.glyph {
        check_glyph(glyph)?;
    }
    match &overrides.color {
        Some(color) => check_color(color),
        None => Ok(()),
    }
}
