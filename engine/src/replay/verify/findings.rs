//! Verifies a recording, and gathers which of its decisions have changed.

use super::call_outcome::CallOutcome;
use super::calls::{RecordedCall, visit_calls};
use super::rerunner::{CallRerunner, Rerun};
use crate::diagnostic::Diagnostic;
use crate::game::Library;
use crate::journal::Recording;
use crate::replay::map_text::map_text_around;
use serde::Serialize;
use shiver_sdk::facts::Facts;
use shiver_sdk::{ActorId, Id};
use std::collections::BTreeMap;

/// Only this many changes, the first ones, come with a map.
const MAX_MAPS: usize = 50;
const MAP_WIDTH: i32 = 17;
const MAP_HEIGHT: i32 = 7;

#[derive(Debug, Default, Serialize)]
pub struct Findings {
    pub changed: Vec<ChangedDecision>,
    pub outcomes: Vec<ChangedOutcome>,
    /// The counts for each kind of monster, and for each part that is not a brain.
    pub judged: BTreeMap<Id, DecisionCounts>,
    /// The decisions that could not be judged, for each mod.
    pub not_judged: BTreeMap<String, NotJudged>,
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
#[derive(Debug, Serialize)]
pub struct ChangedOutcome {
    pub turn: u32,
    /// Whom the first difference is about, if anyone.
    pub actor: Option<ActorId>,
    /// What happened, in the game's words: "the ghoul #2 hit you for 1".
    pub was: String,
    pub now: String,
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

/// Finds where `library` would decide otherwise than the recording shows. Given `against`, it finds
/// where `library` would decide otherwise than that would.
pub fn verify(
    recording: &mut Recording,
    turn: Option<u32>,
    library: &Library,
    against: Option<&Library>,
) -> Result<Findings, Diagnostic> {
    let mut libraries = vec![library];
    libraries.extend(against);

    let mut findings = Findings::default();
    visit_calls(recording, turn, &libraries, |recorded, rerunners| {
        // As in play, only a new module gets a benched part another chance.
        let was_benched = matches!(recorded.outcome, CallOutcome::Benched(_));
        if was_benched && !rerunners.iter().any(|rerunner| rerunner.is_rebuilt(recorded.call)) {
            return;
        }
        if let Err(why) = findings.judge(recorded, &rerunners[0], rerunners.get(1)) {
            findings.count_as_not_judged(recorded, why);
        }
    })?;
    Ok(findings)
}

impl Findings {
    /// Makes the call again with `current`, and compares that with what `baseline` does, or else
    /// with what was recorded. Fails with the reason if the call cannot be made again.
    fn judge(
        &mut self,
        recorded: &RecordedCall,
        current: &CallRerunner,
        baseline: Option<&CallRerunner>,
    ) -> Result<(), String> {
        let now = recorded.rerun_with(current)?;
        match baseline {
            Some(baseline) => self.compare(recorded, &recorded.rerun_with(baseline)?.outcome, &now),
            None => self.compare(recorded, &recorded.outcome, &now),
        }
        Ok(())
    }

    fn compare(&mut self, recorded: &RecordedCall, was: &CallOutcome, now: &Rerun) {
        let call = recorded.call;
        let kind = monster_kind_or_part(recorded);

        let counts = self.judged.entry(kind.clone()).or_default();
        counts.decisions += 1;
        if !was.differs_from(&now.outcome, call) {
            return;
        }
        counts.changed += 1;

        let map = if self.changed.len() < MAX_MAPS { map_of(recorded) } else { String::new() };
        self.changed.push(ChangedDecision {
            turn: recorded.turn,
            actor: call.owner.actor,
            was: was.describe(call),
            now: now.outcome.describe(call),
            kind: kind.clone(),
            part: now.part.clone(),
            hook: call.hook.clone(),
            map,
        });
    }

    fn count_as_not_judged(&mut self, recorded: &RecordedCall, why: String) {
        let owner = recorded.call.part.owner();
        let entry = self.not_judged.entry(owner.into()).or_insert(NotJudged { decisions: 0, why });
        entry.decisions += 1;
    }
}

/// What a call is counted under: the kind of monster that it thinks for, or else its part.
fn monster_kind_or_part<'a>(recorded: &RecordedCall<'a>) -> &'a Id {
    if let Some(id) = recorded.call.thinker()
        && let Some(monster) = recorded.world.actor(id)
    {
        return &monster.kind;
    }
    &recorded.call.part
}

/// The map around the actor or the cell that a call was made for. It is empty if there is neither.
fn map_of(recorded: &RecordedCall) -> String {
    let owner = &recorded.call.owner;
    let actor_pos = owner.actor.and_then(|id| recorded.world.position(id));
    match actor_pos.or(owner.cell) {
        Some(centre) => map_text_around(recorded.world, centre, MAP_WIDTH, MAP_HEIGHT),
        None => String::new(),
    }
}
