//! Effects on the run as a whole: where it goes next, how it ends, and what mods keep in it.

use super::checker::{Checked, Checker, check_count, unknown};
use super::costs::Costs;
use super::rule::{Consequence, EffectContext, EffectRule};
use crate::rules::changes::Changes;
use crate::rules::changes::run::{add_to_profile, queue_encounter, store_state};
use crate::world::{EncounterTrigger, ModState, World, WorldEvent, joined_lists, list_of_one};
use shiver_sdk::abi::effect_fields;
use shiver_sdk::facts::Facts;
use shiver_sdk::{Category, Id, Scope};

const MAX_ENTRY_BYTES: usize = 16 << 10;

impl EffectRule for effect_fields::Travel {
    fn check(&mut self, checker: &Checker) -> Checked {
        checker.resolve_level(&mut self.level)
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

    fn apply(&self, _changes: &mut Changes, context: &mut EffectContext) {
        context.consequence = Some(Consequence::Ending { won: self.won, text: self.text.clone() });
    }
}

impl EffectRule for effect_fields::Store {
    fn check(&mut self, checker: &Checker) -> Checked {
        if self.scope == Scope::Unknown {
            return Err(unknown("scope"));
        }
        check_count("bytes of state", self.value.0.len(), ModState::MAX_BYTES_PER_PIECE)?;
        self.name = name_of_state(checker, &self.name)?;
        Ok(())
    }

    fn apply(&self, changes: &mut Changes, _context: &mut EffectContext) {
        store_state(changes, self.scope, self.name.clone(), self.value.clone());
    }

    fn add_costs(&self, world: &World, costs: &mut Costs) {
        costs.work += self.value.0.len() / 256;
        let old = world.stored.get(&world.state_key(self.scope, self.name.clone()));
        let old_size = ModState::size(old.map_or(&[], Vec::as_slice));
        let growth = ModState::size(&self.value.0).saturating_sub(old_size);
        costs.state_growth += growth;
        if self.scope == Scope::Profile {
            costs.profile_growth += growth;
        }
    }

    fn is_private(&self) -> bool {
        true
    }
}

impl EffectRule for effect_fields::AddToProfile {
    fn check(&mut self, checker: &Checker) -> Checked {
        check_count("bytes in an entry of a list", self.entry.0.len(), MAX_ENTRY_BYTES)?;
        self.name = name_of_state(checker, &self.name)?;
        let addition = list_of_one(&self.entry.0).ok_or("an entry of a list must be CBOR")?;
        match joined_lists(list_in_profile(checker.world, &self.name), &addition) {
            Some(_) => Ok(()),
            None => Err(format!("`{}` is in the profile, and is not a list", self.name.name())),
        }
    }

    fn apply(&self, changes: &mut Changes, _context: &mut EffectContext) {
        add_to_profile(&mut changes.log, self.name.clone(), &self.entry.0);
    }

    fn add_costs(&self, world: &World, costs: &mut Costs) {
        // The whole list is recorded again, and other effects may have filled it by then.
        costs.work += ModState::MAX_BYTES_PER_PIECE / 256;
        let room =
            ModState::MAX_BYTES_PER_PIECE.saturating_sub(list_in_profile(world, &self.name).len());
        let growth = ModState::size(&self.entry.0).min(room);
        costs.state_growth += growth;
        costs.profile_growth += growth;
    }

    fn is_private(&self) -> bool {
        true
    }
}

/// The mod's id always goes in front, so that no name reaches another mod's state.
fn name_of_state(checker: &Checker, name: &Id) -> Checked<Id> {
    checker.full_name(&format!("{}:{name}", checker.mod_id).into())
}

fn list_in_profile<'a>(world: &'a World, name: &Id) -> &'a [u8] {
    world.stored.get(&world.state_key(Scope::Profile, name.clone())).map_or(&[], Vec::as_slice)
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
