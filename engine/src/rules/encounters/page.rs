//! What encounters in data and encounters in code have in common.

use crate::world::EncounterTrigger;
use shiver_sdk::abi::{Offer, Owner, Page};
use shiver_sdk::{Id, Input};

/// What an encounter is asked to do.
#[derive(Clone, Copy)]
pub enum PageRequest<'a> {
    Start,
    /// The player has chosen `option` on the page of `step`.
    Answer {
        step: &'a Id,
        option: &'a Offer,
        /// The answer to the option's question, if it has one.
        answer: Option<&'a Input>,
    },
}

/// What an encounter shows next. If it has no options, the encounter is over.
#[derive(Default)]
pub struct NextPage {
    pub page: Page,
    /// The name of its step. Only an encounter in data has named steps.
    pub step: Id,
}

/// The owner of whatever the encounter that `trigger` started does.
pub fn encounter_as_owner(trigger: &EncounterTrigger) -> Owner {
    let kind = Some(trigger.encounter.clone());
    Owner { actor: trigger.actor, kind, item: None, cell: trigger.cell }
}
