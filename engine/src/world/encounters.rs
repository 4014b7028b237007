//! The encounter that is open, those that wait, and those that have been met.

use super::{Actor, State};
use crate::content::BuiltinStat;
use crate::content::expr::Read;
use shiver_sdk::abi::Offer;
use shiver_sdk::{ActorId, Id, ItemId, Pos, Text, record};
use std::collections::{BTreeMap, VecDeque};

#[derive(Debug, Clone, Default)]
pub struct Encounters {
    pub open: Option<OpenEncounter>,
    pub waiting: VecDeque<EncounterTrigger>,
    /// For each that was played to its end, how often and in which turn last.
    pub met: BTreeMap<Id, (u32, u32)>,
    /// How many choices the player has made in the run.
    pub choices: u32,
    pub choices_this_turn: u32,
    /// What came of the last choice, until the player next acts.
    pub last_result: Option<EncounterResult>,
}

impl Encounters {
    /// How many can wait at once.
    pub const WAITING: usize = 16;

    pub fn times_met(&self, id: &str) -> u32 {
        self.met.get(id).map_or(0, |&(times, _)| times)
    }
}

record! {
    /// An encounter that is to start, and what set it off.
    pub struct EncounterTrigger {
        pub encounter: Id,
        pub actor: Option<ActorId>,
        pub cell: Option<Pos>,
        /// Whether it starts even if it is not available, as it does for a tool.
        pub is_forced: bool,
    }
}

record! {
    /// An encounter that waits for the player's choice.
    pub struct OpenEncounter {
        pub trigger: EncounterTrigger,
        /// For one in data, the name of the step; empty for one in code.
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
        /// Before modifiers.
        pub stats: Vec<(Id, i32)>,
        pub items: Vec<(ItemId, Id)>,
        pub statuses: Vec<Id>,
    }
}

record! {
    pub struct EncounterResult {
        pub encounter: Id,
        pub text: Text,
        /// Such as "-1 gold".
        pub changes: Vec<Text>,
    }
}

impl State {
    pub fn holdings(&self) -> Holdings {
        let player: &Actor = self.player();
        // A lower `max_hp` would cap `hp`, so on being given back it must come first.
        let built_in = BuiltinStat::ALL.iter().rev().map(|stat| Id::from(stat.name()));
        let stats = built_in.chain(self.defs.stats.iter().map(|(id, _)| id.clone()));
        Holdings {
            stats: stats.filter_map(|id| self.base_stat(player, &id).map(|it| (id, it))).collect(),
            items: self.carried(player).map(|item| (item.id, item.kind.clone())).collect(),
            statuses: player.live_statuses(&self.defs).map(|(id, _)| id.clone()).collect(),
        }
    }

    /// What an expression reads.
    pub fn read(&self, read: &Read) -> i32 {
        let player = self.player();
        match read {
            Read::Stat(stat) => self.stat(player, stat).unwrap_or(0),
            Read::Depth => self.here.depth,
            Read::Turn => self.turn as i32,
            Read::Has(kind) => {
                self.carried(player).filter(|item| item.kind == *kind).count() as i32
            }
            Read::Status(status) => player.statuses.contains_key(status).into(),
            Read::Flag(flag) => self.flags.get(flag).copied().unwrap_or(0),
            Read::Met(encounter) => self.encounters.times_met(encounter) as i32,
        }
    }
}
