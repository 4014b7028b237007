//! Judges one recorded decision.

use super::call_outcome::CallOutcome;
use super::calls::RecordedCall;
use super::findings::{ChangedDecision, Findings, NotJudged};
use super::rerunner::{CallRerunner, Rerun};
use super::usage::Usage;
use crate::replay::map_text::map_text_around;
use shiver_sdk::Id;
use shiver_sdk::facts::Facts;

/// Only this many changes, the first ones, come with a map.
const MAX_MAPS: usize = 50;
const MAP_WIDTH: i32 = 17;
const MAP_HEIGHT: i32 = 7;

/// Makes the call again with the first of `rerunners`, and compares that with what the second does,
/// or else with what was recorded.
///
/// `is_step_unchanged` says that the whole command has just been played again, and gave exactly the
/// recorded events.
pub fn judge_decision(
    recorded: &RecordedCall,
    rerunners: &[CallRerunner],
    is_step_unchanged: bool,
    findings: &mut Findings,
    usage: &mut Usage,
) {
    let call = recorded.call;
    let current = &rerunners[0];
    let owner = call.part.owner();

    // As in play, only a new module gets a benched part another chance.
    let was_benched = matches!(recorded.outcome, CallOutcome::Benched(_));
    let has_new_chance =
        |rerunner: &CallRerunner| rerunner.build().tests(owner) && rerunner.is_rebuilt(owner);
    if was_benched && !rerunners.iter().any(has_new_chance) {
        return;
    }

    let was_just_made = is_step_unchanged && !was_benched && !current.stand_ins().contains(owner);
    let verdict = if was_just_made { Ok(None) } else { find_change(recorded, rerunners) };
    match verdict {
        Ok(change) => {
            usage.add_call(call);
            count(recorded, change, findings);
        }
        Err(why) => {
            let not_judged = &mut findings.not_judged;
            not_judged.entry(owner.into()).or_insert(NotJudged { decisions: 0, why }).decisions +=
                1;
        }
    }
}

struct Change {
    was: CallOutcome,
    now: Rerun,
}

/// Fails with the reason if the call cannot be made again.
fn find_change(
    recorded: &RecordedCall,
    rerunners: &[CallRerunner],
) -> Result<Option<Change>, String> {
    let call = recorded.call;
    let current = &rerunners[0];
    let now = recorded.rerun_with(current)?;
    let was = match rerunners.get(1) {
        Some(baseline) => recorded.rerun_with(baseline)?.outcome,
        None => recorded.outcome.clone(),
    };
    if !was.differs_from(&now.outcome, call) {
        return Ok(None);
    }

    // A mod that is not under test has been updated. If its new code decides the same way under the
    // recorded definitions, the mods under test have nothing to do with the difference.
    let is_update = rerunners.len() == 1 && current.stand_ins().contains(call.part.owner());
    if is_update && !recorded.rerun_as_recorded(current)?.outcome.differs_from(&now.outcome, call) {
        return Ok(None);
    }
    Ok(Some(Change { was, now }))
}

fn count(recorded: &RecordedCall, change: Option<Change>, findings: &mut Findings) {
    let call = recorded.call;
    let kind = monster_kind_or_part(recorded);
    let counts = findings.judged.entry(kind.clone()).or_default();
    counts.decisions += 1;
    let Some(Change { was, now }) = change else { return };
    counts.changed += 1;

    let map = if findings.changed.len() < MAX_MAPS { map_of(recorded) } else { String::new() };
    findings.changed.push(ChangedDecision {
        turn: recorded.turn,
        actor: call.owner.actor,
        was: was.describe(call, recorded.world),
        now: now.outcome.describe_in_place_of(&was, call, recorded.world),
        kind: kind.clone(),
        part: now.part,
        hook: call.hook.clone(),
        map,
    });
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
