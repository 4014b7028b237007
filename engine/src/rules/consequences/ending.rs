//! The end of the run.

use super::runner::HookRunner;
use crate::rules::listeners::listeners_of_event;
use crate::world::{Tone, WorldEvent};
use shiver_sdk::abi::Occasion;
use shiver_sdk::{Event, Text};

/// Tells the behaviours that the run is ending, and ends it.
pub fn end_run<'a>(runner: &mut impl HookRunner<'a>, won: bool, text: Text) {
    let changes = runner.changes();
    if changes.log.is_over() || changes.is_ending {
        return;
    }
    changes.log.say_text(if won { Tone::Good } else { Tone::Bad }, text.clone());
    changes.is_ending = true;
    changes.spares_player = true;
    changes.tone = Tone::Epilogue;
    tell_at_once(runner, Event::ended(won));
    runner.changes().log.emit(WorldEvent::RunEnded { won, text });
}

/// Tells `event` ahead of any that are queued, since the run ends before those are told.
pub(super) fn tell_at_once<'a>(runner: &mut impl HookRunner<'a>, event: Event) {
    for behaviour in listeners_of_event(runner.world(), runner.mods(), &event) {
        runner.ask(&behaviour, Occasion::Event(event.clone().into()));
    }
}
