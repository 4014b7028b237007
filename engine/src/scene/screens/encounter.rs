//! The state of the screen on which the player chooses among an encounter's options.

use crate::scene::keys::Key;
use crate::world::OpenEncounter;
use shiver_sdk::{Id, Question, Text};

#[derive(Debug, Clone)]
pub struct EncounterScreen {
    pub selected: usize,
    /// How many lines down the text is scrolled.
    pub scroll: usize,
    /// The key that led here. Until another is pressed, it selects and does not choose.
    pub held_key: Option<Key>,
    /// Whether every option fitted when it was last painted. If not, Page Down moves the selection.
    pub is_whole_list_shown: bool,
}

impl EncounterScreen {
    /// Selects the first option that is available.
    pub fn new(encounter: &OpenEncounter) -> Self {
        let first = encounter.options.iter().position(|offer| offer.unavailable.is_none());
        Self { selected: first.unwrap_or(0), scroll: 0, held_key: None, is_whole_list_shown: true }
    }
}

/// The question of an option that the player has picked.
#[derive(Debug, Clone, PartialEq)]
pub struct AskedQuestion {
    pub option: Id,
    /// The option's text.
    pub text: Text,
    pub question: Question,
}
