//! Walks through a recording, and stops at each call of a hook.

use super::call_outcome::CallOutcome;
use super::rerunner::{CallRerunner, RecordedAnswer, Rerun};
use crate::diagnostic::Diagnostic;
use crate::game::Library;
use crate::journal::{Recording, Step};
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
        rerunner.rerun(self.turn, self.call, self.answers)
    }
}

/// Shows `visit` each call of `turn`, or of the whole recording if that is `None`. It is also given
/// a rerunner for each of `libraries`. The recording is left at the end of what was visited.
pub fn visit_calls(
    recording: &mut Recording,
    turn: Option<u32>,
    libraries: &[&Library],
    mut visit: impl FnMut(&RecordedCall, &[CallRerunner]),
) -> Result<(), Diagnostic> {
    match turn {
        None | Some(0) => recording.rewind(),
        Some(turn) => recording.seek(Some(turn - 1))?,
    }

    let mut rerunners: Vec<CallRerunner> =
        libraries.iter().map(|library| CallRerunner::new(library, &recording.world)).collect();
    let mut turn_of_step = 0;
    let mut answers = Vec::new();

    let mut before_event = |world: &World, step: &Step, index: usize| {
        if index == 0 {
            // The world counts finished turns, and a player's command belongs to the next one.
            turn_of_step = world.turn + u32::from(step.command.is_from_player());
            for rerunner in &rerunners {
                rerunner.start_command();
            }
        }

        let event = &step.events[index];
        if let Some((call, outcome)) = CallOutcome::recorded(&step.events[index..]) {
            let recorded =
                RecordedCall { turn: turn_of_step, world, call, outcome, answers: &answers };
            visit(&recorded, &rerunners);

            let outcome = recorded.outcome;
            if !call.askers.is_empty() && answers.len() < MAX_ANSWERS {
                answers.push(RecordedAnswer { call: call.clone(), outcome });
            }
        } else if matches!(event, WorldEvent::Acted { .. }) {
            answers.clear();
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
