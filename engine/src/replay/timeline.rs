//! Moves to any turn of a recording, and looks into what happened in it.

use super::inspection::{Inspection, describe_call, describe_memory};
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
    /// Each turn that has a fault, with the actor of its first fault.
    pub faults: Vec<(u32, Option<ActorId>)>,
    /// Why no more can be read, if the recording is damaged.
    pub damage: Option<Diagnostic>,
}

impl Timeline {
    /// The timeline of `recording`, which is left at its end.
    pub fn new(mut recording: Recording) -> Self {
        let damage = recording.seek(None).err();

        let mut faults: Vec<_> =
            recording.world.faults.iter().map(|fault| (fault.turn, fault.actor)).collect();
        faults.dedup_by_key(|&mut (turn, _)| turn);

        Self { last_turn: recording.world.turn, faults, damage, recording }
    }

    pub fn world(&self) -> &World {
        &self.recording.world
    }

    /// Goes to the end of `turn`, or of the last turn if that comes first.
    pub fn go_to(&mut self, turn: u32) {
        let turn = turn.min(self.last_turn);
        if turn == self.world().turn {
            return;
        }
        if let Err(damage) = self.recording.seek(Some(turn)) {
            self.damage = Some(damage);
        }
    }

    /// Describes each call made for `actor` in the turn that is shown, and then its memory. Where
    /// `library` has the mod, the call is made again for its logs and fuel.
    pub fn inspect(&mut self, actor: ActorId, library: &Library) -> Inspection {
        let turn = self.world().turn;
        let mut inspection = Inspection::new();

        let visited =
            visit_calls(&mut self.recording, Some(turn), &[library], |recorded, rerunners| {
                let call = recorded.call;
                if call.owner.actor == Some(actor) && inspection.len() < MAX_INSPECTED_CALLS {
                    let heading = format!("{}, {}", call.part, call.hook);
                    inspection.push((heading, describe_call(recorded, &rerunners[0])));
                }
            });
        if let Err(damage) = visited {
            self.damage = Some(damage);
        }

        if inspection.is_empty() {
            inspection.push((format!("No hook was called for it in turn {turn}."), Vec::new()));
        }
        inspection.push(("Memory after the turn".into(), describe_memory(self.world(), actor)));
        inspection
    }
}
