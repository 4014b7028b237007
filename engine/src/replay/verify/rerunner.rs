//! Follows a recording's events under one build of the mods, and makes its calls again.

use super::build::Build;
use super::call_outcome::CallOutcome;
use super::definitions::definitions_to_verify;
use crate::content::Definitions;
use crate::game::Library;
use crate::rules::{
    CallFailure, CallOptions, CallResult, LogEntry, Mods, QueryHandler, TopicSet, call_again,
    migrate,
};
use crate::world::{Call, World, WorldEvent};
use shiver_sdk::abi::{Role, View};
use shiver_sdk::wire::Bytes;
use shiver_sdk::{Id, Text};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// Makes recorded calls again with one build of the mods.
pub struct CallRerunner<'a> {
    build: &'a Build<'a>,
    /// The recorded world, with this build's definitions and with its state migrated.
    world: World,
    recorded_defs: Arc<Definitions>,
    /// Each mod whose state could not be migrated, and why.
    migration_errors: BTreeMap<String, String>,
    /// Whether a recorded event could not be applied to `world`. No later call can be judged.
    has_diverged: bool,
    stand_ins: BTreeSet<Id>,
    not_compared: BTreeSet<Id>,
}

/// What came of making a call again.
pub struct Rerun {
    /// The part that was called. A monster may now have another brain than the recorded one.
    pub part: Id,
    pub outcome: CallOutcome,
    pub fuel: u64,
    pub logs: Vec<Text>,
}

/// What a brain answered in the recording, when another brain asked it.
pub struct RecordedAnswer {
    pub call: Call,
    pub outcome: CallOutcome,
}

impl<'a> CallRerunner<'a> {
    pub fn new(build: &'a Build<'a>, world: &World) -> Self {
        let mut rerunner = Self {
            build,
            world: world.clone(),
            recorded_defs: world.defs.clone(),
            migration_errors: BTreeMap::new(),
            has_diverged: false,
            stand_ins: BTreeSet::new(),
            not_compared: BTreeSet::new(),
        };

        // The definitions and the state that the world already has are converted as later ones are.
        rerunner.apply(&WorldEvent::Defined(Box::new((*world.defs).clone())));
        for (key, value) in world.stored.iter() {
            rerunner.apply(&WorldEvent::Stored { key: key.clone(), value: Bytes(value.clone()) });
        }
        rerunner
    }

    pub fn build(&self) -> &'a Build<'a> {
        self.build
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn has_diverged(&self) -> bool {
        self.has_diverged
    }

    /// The mods for which the recording answers when a command is played again: those that cannot
    /// be run, and those that have been rebuilt but are not under test.
    pub fn stand_ins(&self) -> &BTreeSet<Id> {
        &self.stand_ins
    }

    /// The definitions that stand as recorded, although a mod under test may have changed them.
    pub fn not_compared(&self) -> &BTreeSet<Id> {
        &self.not_compared
    }

    /// Refreshes the mods, as play does before each command.
    pub fn start_command(&self) {
        self.build.library.mods.refresh();
    }

    /// Applies a recorded event to its own world, with definitions and state converted for this
    /// build.
    pub fn apply(&mut self, event: &WorldEvent) {
        let converted = self.convert(event);
        if !self.has_diverged {
            self.has_diverged = self.world.apply(converted.as_ref().unwrap_or(event)).is_err();
        }
    }

    /// The event to apply in place of `event`, or `None` if that can be applied as it is.
    fn convert(&mut self, event: &WorldEvent) -> Option<WorldEvent> {
        let recorded = if let WorldEvent::Defined(defs) = event {
            Arc::new(Definitions::clone(defs))
        } else if let WorldEvent::Redefined(changes) = event {
            Arc::new(self.recorded_defs.with_changes(changes))
        } else {
            return self.with_migrated_state(event);
        };
        self.recorded_defs = recorded.clone();
        self.stand_ins.clear();
        for info in &recorded.mods {
            let is_update = !self.build.tests(&info.id) && self.is_rebuilt(&info.id);
            if is_update || self.migration_errors.contains_key(&*info.id) {
                self.stand_ins.insert(info.id.clone());
            }
        }
        let chosen = definitions_to_verify(self.build, &recorded);
        self.not_compared = chosen.not_compared;
        Some(WorldEvent::Defined(Box::new(chosen.defs)))
    }

    /// If `event` stores state that needs a migration and has one, this stores the migrated state.
    pub fn with_migrated_state(&mut self, event: &WorldEvent) -> Option<WorldEvent> {
        let WorldEvent::Stored { key, value } = event else { return None };
        let owner = key.name.owner();
        if value.0.is_empty() || !self.build.tests(owner) {
            return None;
        }
        let library = self.build.library;
        let from = self.recorded_defs.mod_info(owner)?.state_version;
        let to = library.content.defs.mod_info(owner)?.state_version;
        if from == to || self.migration_errors.contains_key(owner) {
            return None;
        }

        let mut fuel_used = 0;
        match migrate(&self.world, &*library.mods, key, &value.0, from..to, &mut fuel_used) {
            Ok(migrated) => Some(WorldEvent::Stored { key: key.clone(), value: Bytes(migrated) }),
            Err(why) => {
                self.migration_errors.insert(owner.into(), why);
                self.stand_ins.insert(owner.into());
                None
            }
        }
    }

    /// Whether its module for the mod `mod_id` is not the one that was recorded.
    pub fn is_rebuilt(&self, mod_id: &str) -> bool {
        let recorded = self.recorded_defs.mod_info(mod_id).map(|info| &info.module);
        let loaded = self.build.library.content.defs.mod_info(mod_id).map(|info| &info.module);
        recorded != loaded
    }

    /// Makes `call` again on `world`, or says why it cannot be judged. The brains that it asks give
    /// their recorded `answers`, so that a change in one of them is not blamed on this call.
    pub fn rerun(
        &self,
        world: &World,
        turn: u32,
        call: &Call,
        answers: &[RecordedAnswer],
    ) -> Result<Rerun, String> {
        let library = self.build.library;
        let owner = call.part.owner();
        if !library.content.defs.has_mod(owner) {
            return Err("it is not loaded".into());
        }
        if let Some(why) = self.migration_errors.get(owner) {
            return Err(why.clone());
        }

        let mods = ModsWithRecordedAnswers {
            library,
            recorded_defs: &self.recorded_defs,
            answers,
            asker: &call.part,
        };
        let result = if self.has_diverged { None } else { call_again(world, &mods, turn, call) };
        let result = result.ok_or("the call no longer fits it")?;

        let outcome = match result.reply {
            Ok(reply) => CallOutcome::Replied(reply),
            Err(fault) => CallOutcome::Faulted(fault),
        };
        let logs = library.mods.take_logs().into_iter().map(|entry| entry.text).collect();
        Ok(Rerun { part: result.part, outcome, fuel: result.fuel, logs })
    }
}

/// The loaded mods, except that the recording answers for the brains that `asker` asked. That
/// includes the brains of mods that are no longer loaded.
struct ModsWithRecordedAnswers<'a> {
    library: &'a Library,
    recorded_defs: &'a Definitions,
    answers: &'a [RecordedAnswer],
    /// The part whose call is being made again.
    asker: &'a Id,
}

impl Mods for ModsWithRecordedAnswers<'_> {
    fn call(&self, view: &View, options: CallOptions, queries: &dyn QueryHandler) -> CallResult {
        let answer = self.answers.iter().find(|answer| {
            answer.call.part == view.part
                && answer.call.owner == view.owner
                && answer.call.askers.last() == Some(self.asker)
        });
        let reply = match answer.map(|answer| &answer.outcome) {
            Some(CallOutcome::Replied(reply)) => Ok(reply.clone()),
            Some(CallOutcome::Faulted(fault)) => Err(CallFailure::new(fault.cause, &*fault.detail)),
            Some(CallOutcome::Benched(_)) | None => {
                return self.library.mods.call(view, options, queries);
            }
        };
        CallResult { reply, fuel_used: 0 }
    }

    fn has(&self, part: &Id, role: Role) -> bool {
        let owner = part.owner();
        let is_no_longer_loaded =
            self.recorded_defs.has_mod(owner) && !self.library.content.defs.has_mod(owner);
        is_no_longer_loaded || self.library.mods.has(part, role)
    }

    fn refresh(&self) {}

    fn discard(&self, owner: &str) {
        self.library.mods.discard(owner);
    }

    fn parts(&self, role: Role) -> Vec<Id> {
        self.library.mods.parts(role)
    }

    fn migration(&self, owner: &str) -> Option<Id> {
        self.library.mods.migration(owner)
    }

    fn topics(&self, part: &Id) -> TopicSet {
        self.library.mods.topics(part)
    }

    fn all_topics(&self) -> TopicSet {
        self.library.mods.all_topics()
    }

    fn takes_brief_views(&self, owner: &str) -> bool {
        self.library.mods.takes_brief_views(owner)
    }

    fn take_logs(&self) -> Vec<LogEntry> {
        self.library.mods.take_logs()
    }

    fn engine(&self) -> String {
        self.library.mods.engine()
    }
}
