//! Events that open, answer and close encounters.

use super::{Applied, require};
use crate::content::EncounterDef;
use crate::world::{Encounters, State, WorldEvent};

impl State {
    pub(super) fn apply_to_encounters(&mut self, event: &WorldEvent) -> Applied {
        let state = &mut self.encounters;
        match event {
            WorldEvent::EncounterQueued(invitation) => {
                require(state.waiting.len() < Encounters::WAITING, "too many encounters wait")?;
                state.waiting.push_back(invitation.clone());
            }
            WorldEvent::EncounterDequeued => {
                require(state.waiting.pop_front().is_some(), "no encounter waits")?
            }
            WorldEvent::EncounterPageShown(meeting) => {
                let fits = meeting.options.len() <= EncounterDef::OPTIONS + 1;
                require(
                    fits && meeting.available().next().is_some(),
                    "an encounter has no way on",
                )?;
                state.open = Some((**meeting).clone());
            }
            WorldEvent::Chose { .. } => {
                require(state.open.is_some(), "a choice is made in no encounter")?;
                state.choices = state.choices.wrapping_add(1);
                state.choices_this_turn = state.choices_this_turn.saturating_add(1);
                state.last_result = None;
            }
            WorldEvent::EncounterResultShown(aftermath) => {
                state.last_result = Some((**aftermath).clone())
            }
            WorldEvent::EncounterEnded { encounter, counts } => {
                state.open = None;
                if *counts {
                    let times = state.times_met(encounter).saturating_add(1).min(i32::MAX as u32);
                    state.met.insert(encounter.clone(), (times, self.turn));
                }
            }
            _ => return self.apply_to_actor(event),
        }
        Ok(())
    }
}
