//! Runs an encounter's hooks on the map.

use super::{Map, Referee};
use crate::abi::{Choice, Occasion, Page, View};
use crate::hooks::{recall, remember, run_encounter};
use crate::wire::Bytes;
use crate::{ActorId, Effect, Encounter};

/// What an encounter showed.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Shown {
    /// What came of the last choice.
    pub result: String,
    /// What the player now faces.
    pub text: String,
    /// The ids of the options that can be chosen; none if it is over.
    pub options: Vec<String>,
    /// The effects it asked for.
    pub effects: Vec<Effect>,
}

impl Map {
    /// Starts `encounter` for the player.
    pub fn start<T: Encounter>(&self, encounter: &mut T) -> Shown {
        self.meet(encounter, Occasion::EncounterStart)
    }

    /// Gives `encounter` the player's `choice`. Its earlier effects have not changed the map.
    pub fn choose<T: Encounter>(&self, encounter: &mut T, choice: T::Choice) -> Shown {
        self.meet(encounter, Occasion::EncounterChoice("choice".into(), Bytes(remember(&choice))))
    }

    fn meet<T: Encounter>(&self, encounter: &mut T, occasion: Occasion) -> Shown {
        let (part, memory) = ("test:encounter".into(), Bytes(remember(encounter)));
        let next_id = self.actors.len() as u32 + 2;
        let view =
            View { part, turn: 1, dice: self.seed, next_id, memory, occasion, ..View::default() };
        let reply = run_encounter::<T>(view, &Referee { map: self, me: ActorId::PLAYER });
        if let Some(memory) = reply.memory {
            *encounter = recall(&memory.0);
        }
        let page =
            if let Some(Choice::Page(page)) = reply.choice { *page } else { Page::default() };
        let options = page.options.iter().filter(|offer| offer.unavailable.is_none());
        Shown {
            options: options.map(|offer| offer.id.to_string()).collect(),
            result: page.result.to_string(),
            text: page.text.to_string(),
            effects: reply.effects,
        }
    }
}
