//! What verifying one recording has found.

use serde::Serialize;
use shiver_sdk::{ActorId, Id};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Debug, Default, Serialize)]
pub struct Findings {
    pub changed: Vec<ChangedDecision>,
    pub outcomes: Vec<ChangedOutcome>,
    /// The counts for each kind of monster, and for each part that is not a brain.
    pub judged: BTreeMap<Id, DecisionCounts>,
    /// The decisions that could not be judged, for each mod.
    pub not_judged: BTreeMap<String, NotJudged>,
    /// The one turn that was compared, if it was not the whole recording.
    pub only_turn: Option<u32>,
    /// How many commands were played again. It is `None` if only decisions were compared.
    pub commands: Option<u64>,
    /// How many commands could not be played again, because the recording no longer fits the mods.
    pub commands_not_judged: u64,
    /// How many commands Shiver itself now plays differently. They were compared with that.
    pub commands_with_other_rules: u64,
    /// The mods whose code, definitions or patches the compared turns used.
    pub mods_used: BTreeSet<Id>,
    /// The mods that the run was played with, and that are not loaded.
    pub mods_absent: BTreeSet<Id>,
    /// The definitions that stood as recorded, although a mod under test wrote some of each.
    pub not_compared: BTreeSet<Id>,
}

impl Findings {
    pub fn has_changes(&self) -> bool {
        !self.changed.is_empty() || !self.outcomes.is_empty()
    }
}

/// A decision that would now be made differently.
#[derive(Debug, Serialize)]
pub struct ChangedDecision {
    pub turn: u32,
    /// Whom the hook was called for, if anyone.
    pub actor: Option<ActorId>,
    pub was: String,
    pub now: String,
    /// The kind of monster whose brain decided, or else the part.
    pub kind: Id,
    pub part: Id,
    pub hook: Id,
    /// The cells around where it happened. This may be empty.
    #[serde(skip)]
    pub map: String,
}

/// A command of which something else would now come.
#[derive(Debug, Default, Serialize)]
pub struct ChangedOutcome {
    pub turn: u32,
    /// Whom the first difference is about, if anyone.
    pub actor: Option<ActorId>,
    /// What happened, in the game's words: "the ghoul hit you for 1".
    pub was: String,
    pub now: String,
    /// What sorts of thing differ, the first difference first. These mean nothing to a reader, but
    /// outcomes that share one probably have one cause.
    #[serde(skip)]
    pub causes: Vec<String>,
}

#[derive(Debug, Default, Serialize)]
pub struct DecisionCounts {
    pub decisions: u64,
    pub changed: u64,
}

#[derive(Debug, Serialize)]
pub struct NotJudged {
    pub decisions: u64,
    /// Why the first of them could not be judged.
    pub why: String,
}
