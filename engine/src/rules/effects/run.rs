//! Effects on the run as a whole: where it goes next, how it ends, and what mods keep in it.

use super::checker::{Checked, Checker, MAX_STATE_BYTES, check_count, unknown};
use super::costs::Costs;
use super::rule::{EffectContext, EffectRule};
use crate::rules::changes::Changes;
use crate::rules::changes::run::{end_run, queue_encounter, store_state};
use crate::world::{EncounterTrigger, ModState, World, WorldEvent};
use shiver_sdk::abi::effect_fields;
use shiver_sdk::facts::Facts;
use shiver_sdk::{Category, Scope};

impl EffectRule for effect_fields::Travel {
    fn check(&mut self, checker: &Checker) -> Checked {
        checker.resolve(Category::Level, &mut self.level)
    }

    fn apply(&self, changes: &mut Changes, _context: &mut EffectContext) {
        changes.destination = Some(self.level.clone());
    }

    fn add_costs(&self, _world: &World, costs: &mut Costs) {
        costs.work += 500;
    }
}

impl EffectRule for effect_fields::StartEncounter {
    fn check(&mut self, checker: &Checker) -> Checked {
        checker.resolve(Category::Encounter, &mut self.encounter)
    }

    fn apply(&self, changes: &mut Changes, _context: &mut EffectContext) {
        let trigger = EncounterTrigger { encounter: self.encounter.clone(), ..Default::default() };
        queue_encounter(&mut changes.log, trigger);
    }
}

impl EffectRule for effect_fields::EndRun {
    fn check(&mut self, _checker: &Checker) -> Checked {
        Ok(())
    }

    fn apply(&self, changes: &mut Changes, _context: &mut EffectContext) {
        end_run(&mut changes.log, self.won, self.text.clone());
    }
}

impl EffectRule for effect_fields::Store {
    fn check(&mut self, checker: &Checker) -> Checked {
        if self.scope == Scope::Unknown {
            return Err(unknown("scope"));
        }
        check_count("bytes of state", self.value.0.len(), MAX_STATE_BYTES)?;
        // The mod's id always goes in front, so that no name reaches another mod's state.
        self.name = checker.full_name(&format!("{}:{}", checker.mod_id, self.name).into())?;
        Ok(())
    }

    fn apply(&self, changes: &mut Changes, _context: &mut EffectContext) {
        store_state(&mut changes.log, self.scope, self.name.clone(), self.value.clone());
    }

    fn add_costs(&self, world: &World, costs: &mut Costs) {
        costs.work += self.value.0.len() / 256;
        let old = world.stored.get(&world.state_key(self.scope, self.name.clone()));
        let old_size = ModState::size(old.map_or(&[], Vec::as_slice));
        costs.state_growth += ModState::size(&self.value.0).saturating_sub(old_size);
    }

    fn is_private(&self) -> bool {
        true
    }
}

impl EffectRule for effect_fields::SetFlag {
    fn check(&mut self, checker: &Checker) -> Checked {
        self.flag = checker.full_name(&self.flag)?;
        if self.flag.owner() != checker.mod_id {
            return Err(format!("`{}` is another mod's flag", self.flag));
        }
        Ok(())
    }

    fn apply(&self, changes: &mut Changes, _context: &mut EffectContext) {
        if changes.world().flag(&self.flag) != self.value {
            changes.log.emit(WorldEvent::FlagSet { flag: self.flag.clone(), value: self.value });
        }
    }

    fn add_costs(&self, world: &World, costs: &mut Costs) {
        if self.value != 0 && !world.flags.contains_key(&self.flag) {
            costs.new_flags.insert(self.flag.clone());
        }
    }

    fn is_private(&self) -> bool {
        true
    }
}
