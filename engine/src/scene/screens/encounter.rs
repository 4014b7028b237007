//! The state of the screen on which the player chooses among an encounter's options.

use crate::scene::keys::Key;
use crate::world::OpenEncounter;

#[derive(Debug, Clone)]
pub struct EncounterScreen {
    pub selected: usize,
    /// How many lines down the text is scrolled.
    pub scroll: usize,
    /// The key that led here. Until another is pressed, it selects and does not choose.
    pub held_key: Option<Key>,
}

impl EncounterScreen {
    /// Selects the first option that is available.
    pub fn new(encounter: &OpenEncounter) -> Self {
        let first = encounter.options.iter().position(|offer| offer.unavailable.is_none());
        Self { selected: first.unwrap_or(0), scroll: 0, held_key: None }
    }
}
