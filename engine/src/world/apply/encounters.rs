//! Applies the events that open, answer and close encounters.

use super::checks::require;
use crate::content::EncounterDef;
use crate::world::{
    EncounterResult, EncounterTrigger, Encounters, MetRecord, OpenEncounter, WorldError,
};
use shiver_sdk::Id;

pub fn enqueue(encounters: &mut Encounters, trigger: &EncounterTrigger) -> Result<(), WorldError> {
    require(encounters.waiting.len() < Encounters::MAX_WAITING, "too many encounters wait")?;
    encounters.waiting.push_back(trigger.clone());
    Ok(())
}

pub fn dequeue(encounters: &mut Encounters) -> Result<(), WorldError> {
    let removed = encounters.waiting.pop_front();
    require(removed.is_some(), "no encounter waits")
}

pub fn show_page(encounters: &mut Encounters, open: &OpenEncounter) -> Result<(), WorldError> {
    // The host may add one option of its own, to leave.
    let options_fit = open.options.len() <= EncounterDef::MAX_OPTIONS + 1;
    require(options_fit && open.available().next().is_some(), "an encounter has no way on")?;
    encounters.open = Some(open.clone());
    Ok(())
}

pub fn count_choice(encounters: &mut Encounters) -> Result<(), WorldError> {
    require(encounters.open.is_some(), "a choice is made in no encounter")?;
    encounters.choices = encounters.choices.wrapping_add(1);
    encounters.choices_this_turn = encounters.choices_this_turn.saturating_add(1);
    encounters.last_result = None;
    Ok(())
}

pub fn show_result(encounters: &mut Encounters, result: &EncounterResult) {
    encounters.last_result = Some(result.clone());
}

pub fn end(encounters: &mut Encounters, encounter: &Id, counts_as_met: bool, turn: u32) {
    encounters.open = None;
    if counts_as_met {
        // Expressions read the count as an `i32`.
        let times = encounters.times_met(encounter).saturating_add(1).min(i32::MAX as u32);
        encounters.met.insert(encounter.clone(), MetRecord { times, last_turn: turn });
    }
}
