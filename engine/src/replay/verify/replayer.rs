//! Plays recorded commands again, each on the recorded world before it.

use super::calls::RecordedStep;
use super::rerunner::CallRerunner;
use super::stand_ins::StandIns;
use crate::journal::Command;
use crate::profile::copy_for_run;
use crate::replay::opening::{recorded_opening, recorded_profile};
use crate::rules::{self, Mods, explain};
use crate::world::{World, WorldError, WorldEvent};
use shiver_sdk::{Action, Id};
use std::collections::BTreeSet;

/// What came of playing a command again.
#[derive(Default)]
pub struct Replayed {
    pub events: Vec<WorldEvent>,
    /// Why the command did not happen, if it did not.
    pub obstacle: Option<String>,
}

/// Plays commands again with one build of the mods.
#[derive(Default)]
pub struct CommandReplayer {
    /// The world that the last command was played on, if it came out as the recording did. It saves
    /// copying the recorded world for the next one.
    world_in_step: Option<World>,
}

impl CommandReplayer {
    /// Plays `step` on the world of `rerunner`. Returns `None` if it is no command to play.
    pub fn replay(&mut self, step: &RecordedStep, rerunner: &CallRerunner) -> Option<Replayed> {
        let mut world = self.world_in_step.take().unwrap_or_else(|| rerunner.world().clone());
        let loaded = &*rerunner.build().library.mods;
        let mods = StandIns::new(loaded, rerunner.stand_ins(), step.world, step.events);

        let replayed = play(&mut world, &mods, step)?;
        if lasting_events(&replayed.events).eq(lasting_events(step.events)) {
            self.world_in_step = Some(world);
        }
        Some(replayed)
    }
}

/// Plays `step` with the recorded definitions, and with the recording standing in for every mod.
/// Whatever still differs from the recording is Shiver's own doing, and no mod's.
pub fn replay_as_recorded(step: &RecordedStep, loaded: &dyn Mods) -> Option<Replayed> {
    let all_mods: BTreeSet<Id> = step.world.defs.mods.iter().map(|info| info.id.clone()).collect();
    let mut mods = StandIns::new(loaded, &all_mods, step.world, step.events);
    mods.runs_previews = false;
    play(&mut step.world.clone(), &mods, step)
}

fn play(world: &mut World, mods: &dyn Mods, step: &RecordedStep) -> Option<Replayed> {
    let result = match step.command {
        Command::Begin { .. } if !has_begun(world) => return Some(begin(world, mods, step)),
        // Only a forged recording begins twice, or goes on before its beginning or after its end.
        _ if !has_begun(world) || world.is_over() => return None,
        Command::Act(action) => rules::act(world, mods, action.clone()),
        Command::Conjure(effect) => rules::conjure(world, mods, (**effect).clone()),
        Command::Choose(option) => rules::choose(world, mods, option, None),
        Command::Answer(option, answer) => rules::choose(world, mods, option, Some(answer.clone())),
        Command::Open(encounter) => rules::open(world, mods, encounter),
        Command::Abandon => rules::abandon(world, mods),
        Command::Begin { .. } | Command::Reload { .. } | Command::Unknown => return None,
    };
    let result = match result {
        Ok(result) => result,
        Err(error) => return Some(failure(error)),
    };

    let action = if let Command::Act(action) = step.command { action } else { &Action::Wait };
    let why = result.refusal.map(|refusal| explain(world, action, &refusal));
    let obstacle = why.map(|why| format!("your command was refused with {why:?}"));
    Some(Replayed { events: result.events, obstacle })
}

fn begin(world: &mut World, mods: &dyn Mods, step: &RecordedStep) -> Replayed {
    let opening = recorded_opening(step.events, &step.world.defs);
    let run = match step.events.first() {
        Some(WorldEvent::ProfileLinked { run }) => *run,
        _ => 0,
    };
    let profile = copy_for_run(&recorded_profile(step.events, &step.world.defs), world, mods, run);
    match rules::begin(world, mods, opening.as_ref(), &profile) {
        Ok(Ok(result)) => Replayed { events: result.events, obstacle: None },
        Ok(Err(why)) => Replayed {
            events: Vec::new(),
            obstacle: Some(format!("the run could not start: {why}")),
        },
        Err(error) => failure(error),
    }
}

fn has_begun(world: &World) -> bool {
    world.check_player_is_present().is_ok()
}

fn failure(WorldError(why): WorldError) -> Replayed {
    Replayed { events: Vec::new(), obstacle: Some(format!("the rules went wrong: {why}")) }
}

/// Those of `events` on which a later turn can depend.
pub fn lasting_events(events: &[WorldEvent]) -> impl Iterator<Item = &WorldEvent> {
    events.iter().filter(|event| {
        !matches!(
            event,
            WorldEvent::Decided(_)
                | WorldEvent::Benched(_)
                | WorldEvent::Said(_)
                | WorldEvent::Flashed(_)
        )
    })
}
