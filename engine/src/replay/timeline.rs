//! Moves to any turn of a recording, and looks into what happened in it.

use super::inspection::{Inspection, InspectionSection, describe_call, describe_memory};
use super::verify::visit_calls;
use crate::diagnostic::Diagnostic;
use crate::game::Library;
use crate::journal::Recording;
use crate::world::World;
use shiver_sdk::ActorId;

/// The most calls that one inspection shows.
const MAX_INSPECTED_CALLS: usize = 100;

pub struct Timeline {
    pub recording: Recording,
    /// The last turn that can be read.
    pub last_turn: u32,
    /// The first fault of each turn that has one.
    pub faults: Vec<FaultMark>,
    /// Why no more can be read, if the recording is damaged.
    pub damage: Option<Diagnostic>,
}

/// When a fault happened, and to whom.
pub struct FaultMark {
    pub turn: u32,
    pub actor: Option<ActorId>,
}

impl Timeline {
    /// The timeline of `recording`, which is left at its end.
    pub fn new(mut recording: Recording) -> Self {
        let damage = recording.seek(None).err();

        let mut faults = Vec::new();
        for fault in &recording.world.faults {
            faults.push(FaultMark { turn: fault.turn, actor: fault.actor });
        }
        faults.dedup_by_key(|fault| fault.turn);

        Self { last_turn: recording.world.turn, faults, damage, recording }
    }

    pub fn world(&self) -> &World {
        &self.recording.world
    }

    /// Goes to the end of `turn`. Past the last turn it goes to the end of the recording, which may
    /// be after some choices that took no turn.
    pub fn go_to(&mut self, turn: u32) {
        let goal = if turn > self.last_turn { None } else { Some(turn) };
        if let Err(damage) = self.recording.seek(goal) {
            self.damage = Some(damage);
        }
    }

    /// Goes to the state that was bookmarked, if there is a bookmark with that index.
    pub fn go_to_bookmark(&mut self, index: usize) {
        if let Some(bookmark) = self.recording.bookmarks().get(index) {
            self.go_to_step(bookmark.turn, bookmark.steps_before);
        }
    }

    /// Goes to the end of `turn`, and on through what takes no turn until `steps` are applied.
    fn go_to_step(&mut self, turn: u32, steps: usize) {
        self.go_to(turn);
        while self.recording.steps_applied() < steps {
            match self.recording.advance(|_, _, _| {}) {
                Ok(true) => {}
                Ok(false) => break,
                Err(damage) => {
                    self.damage = Some(damage);
                    break;
                }
            }
        }
    }

    /// Describes each call made for `actor` in the turn that is shown, and then its memory. Where
    /// `library` has the mod, the call is made again for its logs and fuel.
    pub fn inspect(&mut self, actor: ActorId, library: &Library) -> Inspection {
        let turn = self.world().turn;
        let steps = self.recording.steps_applied();
        let mut inspection = Inspection::new();

        let visited =
            visit_calls(&mut self.recording, Some(turn), &[library], |recorded, rerunners| {
                let call = recorded.call;
                if call.owner.actor == Some(actor) && inspection.len() < MAX_INSPECTED_CALLS {
                    let heading = format!("{}, {}", call.part, call.hook);
                    let lines = describe_call(recorded, &rerunners[0]);
                    inspection.push(InspectionSection { heading, lines });
                }
            });
        if let Err(damage) = visited {
            self.damage = Some(damage);
        }
        if self.recording.steps_applied() != steps {
            self.go_to_step(turn, steps);
        }

        if inspection.is_empty() {
            let heading = format!("No hook was called for it in turn {turn}.");
            inspection.push(InspectionSection { heading, lines: Vec::new() });
        }
        let lines = describe_memory(self.world(), actor);
        inspection.push(InspectionSection { heading: "Memory after the turn".into(), lines });
        inspection
    }
}
