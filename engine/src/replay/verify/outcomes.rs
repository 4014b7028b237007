//! Judges what comes of one recorded command.

use super::calls::RecordedStep;
use super::fact_words::{Clause, FactNarrator};
use super::facts::{FactDifference, difference, facts_of};
use super::findings::{ChangedOutcome, Findings};
use super::replayer::{CommandReplayer, Replayed, lasting_events, replay_as_recorded};
use super::rerunner::CallRerunner;
use super::usage::Usage;
use crate::world::{StateKey, World, WorldEvent};
use shiver_sdk::Text;

/// How many differing facts are told for each side.
const MAX_CLAUSES: usize = 4;
/// How many are looked at, to choose those from.
const MAX_FACTS_TOLD: usize = 200;

#[derive(Default)]
pub struct OutcomeJudge {
    current: CommandReplayer,
    /// This is used only if there is another build to compare with.
    baseline: CommandReplayer,
}

/// One outcome of a command.
struct Outcome {
    facts: Vec<WorldEvent>,
    /// Why the command did not happen, if it did not.
    obstacle: Option<String>,
}

impl OutcomeJudge {
    /// Plays `step` again with the first of `rerunners`, and compares that with what the second
    /// makes of it, or else with what was recorded. Returns whether the events were exactly the
    /// recorded ones.
    pub fn judge(
        &mut self,
        step: &RecordedStep,
        rerunners: &mut [CallRerunner],
        findings: &mut Findings,
        usage: &mut Usage,
    ) -> bool {
        if rerunners.iter().any(CallRerunner::has_diverged) {
            findings.commands_not_judged += 1;
            return false;
        }
        let now = self.current.replay(step, &rerunners[0]);
        let other = rerunners.get(1).and_then(|other| self.baseline.replay(step, other));
        let Some(now) = now else { return false };
        *findings.commands.get_or_insert(0) += 1;
        if other.is_none() && now.events == step.events {
            return true;
        }

        // A part or a definition may be in use only now.
        usage.add_step(rerunners[0].build(), step.world, &now.events);
        for event in &now.events {
            if let WorldEvent::Decided(decision) = event
                && !rerunners[0].stand_ins().contains(decision.call.part.owner())
            {
                usage.add_call(&decision.call);
            }
        }

        let change = match other {
            Some(other) => compare_builds(step, other, now, rerunners),
            None => compare_with_recording(step, now, &mut rerunners[0], findings),
        };
        findings.outcomes.extend(change);
        false
    }
}

fn compare_with_recording(
    step: &RecordedStep,
    now: Replayed,
    rerunner: &mut CallRerunner,
    findings: &mut Findings,
) -> Option<ChangedOutcome> {
    if lasting_events(&now.events).eq(lasting_events(step.events)) {
        return None;
    }
    let recorded = Replayed { events: step.events.to_vec(), obstacle: None };
    let recorded = outcome_in_current_format(recorded, rerunner);
    let now = outcome_of(now, rerunner, |_| true);
    difference(&recorded.facts, &now.facts)?;

    let as_recorded = replay_as_recorded(step, &*rerunner.build().library.mods)?;
    let was = outcome_in_current_format(as_recorded, rerunner);
    if was.facts != recorded.facts {
        findings.commands_with_other_rules += 1;
    }
    describe_change(step.turn, &was, &now, rerunner.world())
}

fn compare_builds(
    step: &RecordedStep,
    was: Replayed,
    now: Replayed,
    rerunners: &[CallRerunner],
) -> Option<ChangedOutcome> {
    let [current, baseline] = rerunners else { return None };
    // No migration leads from one build's state to the other's.
    let has_one_format = |key: &StateKey| {
        let version_in = |rerunner: &CallRerunner| {
            rerunner.world().defs.mod_info(key.name.owner()).map(|info| info.state_version)
        };
        version_in(current) == version_in(baseline)
    };
    let was = outcome_of(was, baseline, has_one_format);
    let now = outcome_of(now, current, has_one_format);
    describe_change(step.turn, &was, &now, current.world())
}

/// The outcome of a command that was played with the build of `rerunner`.
fn outcome_of(
    replayed: Replayed,
    rerunner: &CallRerunner,
    is_compared: impl Fn(&StateKey) -> bool,
) -> Outcome {
    // A stand-in stores what was recorded, in whatever format that has.
    let is_run = |key: &StateKey| !rerunner.stand_ins().contains(key.name.owner());
    let facts = facts_of(&replayed.events, rerunner.world(), |key| is_run(key) && is_compared(key));
    Outcome { facts, obstacle: replayed.obstacle }
}

/// The outcome of a command whose state is in the recorded format, with that state migrated.
fn outcome_in_current_format(replayed: Replayed, rerunner: &mut CallRerunner) -> Outcome {
    let mut events = replayed.events;
    for event in &mut events {
        if let Some(migrated) = rerunner.with_migrated_state(event) {
            *event = migrated;
        }
    }
    outcome_of(Replayed { events, obstacle: replayed.obstacle }, rerunner, |_| true)
}

fn describe_change(
    turn: u32,
    was: &Outcome,
    now: &Outcome,
    before: &World,
) -> Option<ChangedOutcome> {
    let FactDifference { mut only_was, mut only_now } = difference(&was.facts, &now.facts)?;
    only_was.truncate(MAX_FACTS_TOLD);
    only_now.truncate(MAX_FACTS_TOLD);
    let mut was_clauses = clauses_of(was, &only_was, before);
    let mut now_clauses = clauses_of(now, &only_now, before);

    if was_clauses.iter().chain(&now_clauses).any(|clause| !clause.is_minor) {
        was_clauses.retain(|clause| !clause.is_minor);
        now_clauses.retain(|clause| !clause.is_minor);
    }
    let all_clauses = now_clauses.iter().chain(&was_clauses);
    Some(ChangedOutcome {
        turn,
        actor: all_clauses.clone().next().and_then(|clause| clause.actor),
        causes: all_clauses.map(|clause| clause.cause.clone()).collect(),
        was: sentence(&was_clauses),
        now: sentence(&now_clauses),
    })
}

fn clauses_of(outcome: &Outcome, differing: &[usize], before: &World) -> Vec<Clause> {
    let mut clauses = FactNarrator::tell(before, &outcome.facts, differing);
    if let Some(text) = outcome.obstacle.clone() {
        clauses.insert(0, Clause { cause: text.clone(), text, actor: None, is_minor: false });
    }
    clauses
}

fn sentence(clauses: &[Clause]) -> String {
    if clauses.is_empty() {
        return "nothing of the kind".into();
    }
    let told: Vec<&str> = clauses.iter().take(MAX_CLAUSES).map(|clause| &*clause.text).collect();
    let ending = if clauses.len() > MAX_CLAUSES { "; and more" } else { "" };
    Text::clipped(&(told.join("; ") + ending)).replace('\n', " ")
}
