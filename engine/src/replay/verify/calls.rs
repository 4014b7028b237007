//! Walks through a recording, and stops before each command and at each call of a hook.

use super::build::Build;
use super::call_outcome::CallOutcome;
use super::rerunner::{CallRerunner, RecordedAnswer, Rerun};
use crate::diagnostic::Diagnostic;
use crate::game::Library;
use crate::journal::{Command, Recording, Step};
use crate::world::{Call, World, WorldEvent};

/// The most answers of asked brains that are kept for one action.
const MAX_ANSWERS: usize = 100;

/// One recorded call, with the world as it was at that instant.
pub struct RecordedCall<'a> {
    pub turn: u32,
    pub world: &'a World,
    pub call: &'a Call,
    pub outcome: CallOutcome,
    /// What brains have answered to other brains since anyone last acted.
    answers: &'a [RecordedAnswer],
}

impl RecordedCall<'_> {
    /// Makes the call again, or says why it cannot be judged.
    pub fn rerun_with(&self, rerunner: &CallRerunner) -> Result<Rerun, String> {
        rerunner.rerun(rerunner.world(), self.turn, self.call, self.answers)
    }

    /// Does the same with the code of `rerunner`, but with the recorded definitions.
    pub fn rerun_as_recorded(&self, rerunner: &CallRerunner) -> Result<Rerun, String> {
        rerunner.rerun(self.world, self.turn, self.call, self.answers)
    }
}

/// One recorded command, with the world as it was before it.
pub struct RecordedStep<'a> {
    pub turn: u32,
    pub world: &'a World,
    pub command: &'a Command,
    pub events: &'a [WorldEvent],
    /// Whether this is the first step that is visited, or the first after the definitions changed.
    pub has_new_definitions: bool,
}

/// A point in a recording at which something can be judged.
pub enum Moment<'a> {
    Step(RecordedStep<'a>),
    Call(&'a RecordedCall<'a>),
}

/// Shows `visit` each call of `turn`, or of the whole recording if that is `None`. It is also given
/// a rerunner for each of `libraries`. The recording is left at the end of what was visited.
pub fn visit_calls(
    recording: &mut Recording,
    turn: Option<u32>,
    libraries: &[&Library],
    mut visit: impl FnMut(&RecordedCall, &[CallRerunner]),
) -> Result<(), Diagnostic> {
    let builds: Vec<Build> = libraries.iter().map(|library| Build::whole(library)).collect();
    let builds: Vec<&Build> = builds.iter().collect();
    visit_moments(recording, turn, &builds, |moment, rerunners| {
        if let Moment::Call(call) = moment {
            visit(call, rerunners);
        }
    })
}

/// Does what [`visit_calls`] does, and also shows `visit` each step before its calls.
pub fn visit_moments(
    recording: &mut Recording,
    turn: Option<u32>,
    builds: &[&Build],
    mut visit: impl FnMut(Moment, &mut [CallRerunner]),
) -> Result<(), Diagnostic> {
    match turn {
        None | Some(0) => recording.rewind(),
        Some(turn) => recording.seek(Some(turn - 1))?,
    }

    let mut rerunners: Vec<CallRerunner> =
        builds.iter().map(|build| CallRerunner::new(build, &recording.world)).collect();
    let mut turn_of_step = 0;
    let mut has_new_definitions = true;
    let mut answers = Vec::new();

    let mut before_event = |world: &World, step: &Step, index: usize| {
        if index == 0 {
            // The world counts finished turns, and a player's command belongs to the next one.
            turn_of_step = world.turn + u32::from(step.command.is_from_player());
            let recorded = RecordedStep {
                turn: turn_of_step,
                world,
                command: &step.command,
                events: &step.events,
                has_new_definitions: std::mem::take(&mut has_new_definitions),
            };
            visit(Moment::Step(recorded), &mut rerunners);
            for rerunner in &rerunners {
                rerunner.start_command();
            }
        }

        let event = &step.events[index];
        if let Some((call, outcome)) = CallOutcome::recorded(&step.events[index..]) {
            let recorded =
                RecordedCall { turn: turn_of_step, world, call, outcome, answers: &answers };
            visit(Moment::Call(&recorded), &mut rerunners);

            let outcome = recorded.outcome;
            if !call.askers.is_empty() && answers.len() < MAX_ANSWERS {
                answers.push(RecordedAnswer { call: call.clone(), outcome });
            }
        } else if matches!(event, WorldEvent::Acted { .. }) {
            answers.clear();
        } else if matches!(event, WorldEvent::Defined(_) | WorldEvent::Redefined(_)) {
            has_new_definitions = true;
        }

        for rerunner in &mut rerunners {
            rerunner.apply(event);
        }
    };

    while recording.advance(&mut before_event)? {
        if turn == Some(recording.world.turn) {
            break;
        }
    }
    Ok(())
}
