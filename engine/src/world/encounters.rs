//! The encounter that is open, those that wait, and those that have been met.

use shiver_sdk::abi::Offer;
use shiver_sdk::{ActorId, Id, ItemId, Overrides, Pos, Text, record};
use std::collections::{BTreeMap, BTreeSet, VecDeque};

#[derive(Debug, Clone, Default)]
pub struct Encounters {
    pub open: Option<OpenEncounter>,
    pub waiting: VecDeque<EncounterTrigger>,
    /// Each encounter that has been played to its end.
    pub met: BTreeMap<Id, MetRecord>,
    /// The options with `once` that have been chosen. Each is an encounter, and then its step and
    /// its option.
    pub used_up_options: BTreeSet<(Id, (Id, Id))>,
    /// How many choices the player has made in the run.
    pub choices: u32,
    pub choices_this_turn: u32,
    /// What came of the last choice, until the player next acts.
    pub last_result: Option<EncounterResult>,
}

impl Encounters {
    /// How many encounters can wait at once.
    pub const MAX_WAITING: usize = 16;

    pub fn times_met(&self, id: &str) -> u32 {
        self.met.get(id).map_or(0, |met| met.times)
    }

    /// The world's `turn` when the encounter `id` was last played to its end, if it ever was.
    pub fn last_met(&self, id: &str) -> Option<u32> {
        self.met.get(id).map(|met| met.last_turn)
    }
}

/// How often an encounter has been played to its end, and when that last happened.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct MetRecord {
    pub times: u32,
    pub last_turn: u32,
}

record! {
    /// An encounter that is to start, and what set it off.
    pub struct EncounterTrigger {
        pub encounter: Id,
        pub actor: Option<ActorId>,
        pub cell: Option<Pos>,
        /// Whether it starts even if it is not available, as it does for a tool.
        pub is_forced: bool,
        /// Whether it is the game's `opening`.
        pub is_opening: bool,
    }
}

record! {
    /// An encounter that waits for the player's choice.
    pub struct OpenEncounter {
        pub trigger: EncounterTrigger,
        /// The name of the step. It is empty for an encounter that is written in code.
        pub step: Id,
        pub text: Text,
        pub options: Vec<Offer>,
        /// What the player had when it began.
        pub holdings_at_start: Holdings,
        /// Whether its only available option is the host's own, to leave.
        pub is_stuck: bool,
    }
}

impl OpenEncounter {
    /// The options that can be chosen, of which there is always one.
    pub fn available(&self) -> impl Iterator<Item = &Offer> {
        self.options.iter().filter(|offer| offer.unavailable.is_none())
    }
}

record! {
    /// What the player has at one moment.
    pub struct Holdings {
        /// Each stat, with its value before modifiers.
        pub stats: Vec<(Id, i32)>,
        /// Each item, with its kind.
        pub items: Vec<(ItemId, Id)>,
        pub statuses: Vec<Id>,
        /// Those of the items that are stacks, or differ from their kind.
        pub individuals: Vec<HeldItem>,
    }
}

impl Holdings {
    /// How one of its items differs from a single one of its kind.
    pub fn held(&self, id: ItemId) -> HeldItem {
        let individual = self.individuals.iter().find(|held| held.id == id);
        individual.cloned().unwrap_or(HeldItem { id, count: 1, ..HeldItem::default() })
    }

    /// How many it has of `kind`, in all of its stacks.
    pub fn count_of(&self, kind: &Id) -> i64 {
        let items = self.items.iter().filter(|(_, held_kind)| held_kind == kind);
        items.map(|&(id, _)| i64::from(self.held(id).count)).sum()
    }
}

record! {
    pub struct HeldItem {
        pub id: ItemId,
        pub count: u32,
        pub overrides: Overrides,
    }
}

record! {
    /// What came of a choice.
    pub struct EncounterResult {
        pub encounter: Id,
        pub text: Text,
        /// What the player gained and lost, such as "-1 gold".
        pub changes: Vec<Text>,
    }
}
