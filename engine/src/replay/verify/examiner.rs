//! Follows a recording's events under one build of the mods, and makes its calls again.

use super::Conduct;
use crate::content::Definitions;
use crate::game::Library;
use crate::rules::{
    CallFailure, CallOptions, CallResult, LogEntry, Mods, QueryHandler, TopicSet, call_again,
    migrate,
};
use crate::world::{Call, StateKey, World, WorldEvent, definitions_to_verify};
use shiver_sdk::abi::{Role, View};
use shiver_sdk::wire::Bytes;
use shiver_sdk::{Id, Text};
use std::collections::BTreeMap;
use std::sync::Arc;

pub struct Examiner<'a> {
    library: &'a Library,
    /// The recorded world, with this build's definitions and with its state migrated.
    world: World,
    recorded: Arc<Definitions>,
    /// Each mod whose state could not be migrated, and why.
    unmigrated: BTreeMap<String, String>,
    is_lost: bool,
}

/// What a call comes to now.
pub struct Retrial {
    pub part: Id,
    pub conduct: Conduct,
    pub fuel: u64,
    pub logs: Vec<Text>,
}

impl<'a> Examiner<'a> {
    pub fn new(library: &'a Library, world: &World) -> Self {
        let (recorded, unmigrated) = (world.defs.clone(), BTreeMap::new());
        let mut examiner =
            Self { library, world: world.clone(), recorded, unmigrated, is_lost: false };
        examiner.follow(&WorldEvent::Defined(Box::new((*world.defs).clone())));
        for (key, value) in world.stored.iter() {
            examiner.follow(&WorldEvent::Stored { key: key.clone(), value: Bytes(value.clone()) });
        }
        examiner
    }

    pub fn start_command(&self) {
        self.library.mods.refresh();
    }

    pub fn follow(&mut self, event: &WorldEvent) {
        let replaced = match event {
            WorldEvent::Defined(defs) => {
                self.recorded = Arc::new((**defs).clone());
                Some(WorldEvent::Defined(
                    definitions_to_verify(&self.library.content.defs, defs).into(),
                ))
            }
            WorldEvent::Stored { key, value } if !value.0.is_empty() => self
                .migrated(key, &value.0)
                .map(|value| WorldEvent::Stored { key: key.clone(), value: Bytes(value) }),
            _ => None,
        };
        self.is_lost =
            self.is_lost || self.world.apply(replaced.as_ref().unwrap_or(event)).is_err();
    }

    fn migrated(&mut self, key: &StateKey, value: &[u8]) -> Option<Vec<u8>> {
        let owner = key.name.owner();
        let version = |defs: &Definitions| defs.mod_info(owner).map(|info| info.state_version);
        let (from, to) = version(&self.recorded)
            .zip(version(&self.library.content.defs))
            .filter(|(from, to)| from != to)?;
        if self.unmigrated.contains_key(owner) {
            return None;
        }
        let migrated = migrate(&self.world, &*self.library.mods, key, value, from..to, &mut 0);
        migrated.map_err(|why| self.unmigrated.entry(owner.into()).or_insert(why)).ok()
    }

    /// Whether its module for `call` is not the one that was recorded.
    pub fn is_rebuilt(&self, call: &Call) -> bool {
        let module =
            |defs: &Definitions| defs.mod_info(call.part.owner()).map(|it| it.module.clone());
        module(&self.recorded) != module(&self.library.content.defs)
    }

    /// Makes `call` again, or says why it cannot be judged. Brains that it asks give their recorded
    /// `advice`, so that a change in one of them is not laid at its door.
    pub fn retry(
        &self,
        turn: u32,
        call: &Call,
        advice: &[(Call, Conduct)],
    ) -> Result<Retrial, String> {
        let (owner, library) = (call.part.owner(), self.library);
        if !library.content.defs.has_mod(owner) {
            return Err("it is not loaded".into());
        }
        self.unmigrated.get(owner).cloned().map_or(Ok(()), Err)?;
        let mods = Advised { library, recorded: &self.recorded, advice, asker: call };
        let again = call_again(&self.world, &mods, turn, call).filter(|_| !self.is_lost);
        let again = again.ok_or("the call no longer fits it")?;
        let logs = library.mods.take_logs().into_iter().map(|entry| entry.text).collect();
        let conduct = again.reply.map_or_else(Conduct::Faulted, Conduct::Replied);
        Ok(Retrial { part: again.part, conduct, fuel: again.fuel, logs })
    }
}

/// The mods, but with the recording answering for the brains that were asked and those that are gone.
struct Advised<'a> {
    library: &'a Library,
    recorded: &'a Definitions,
    advice: &'a [(Call, Conduct)],
    asker: &'a Call,
}

impl Mods for Advised<'_> {
    fn call(&self, view: &View, options: CallOptions, queries: &dyn QueryHandler) -> CallResult {
        let was_asked = |(call, _): &&(Call, Conduct)| {
            call.part == view.part
                && call.owner == view.owner
                && call.askers.last() == Some(&self.asker.part)
        };
        let reply = match self.advice.iter().find(was_asked).map(|(_, conduct)| conduct) {
            Some(Conduct::Replied(reply)) => Ok(reply.clone()),
            Some(Conduct::Faulted(fault)) => Err(CallFailure::new(fault.cause, &*fault.detail)),
            _ => return self.library.mods.call(view, options, queries),
        };
        CallResult { reply, fuel_used: 0 }
    }

    fn has(&self, part: &Id, role: Role) -> bool {
        let is_gone =
            self.recorded.has_mod(part.owner()) && !self.library.content.defs.has_mod(part.owner());
        is_gone || self.library.mods.has(part, role)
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

    fn take_logs(&self) -> Vec<LogEntry> {
        self.library.mods.take_logs()
    }

    fn engine(&self) -> String {
        self.library.mods.engine()
    }
}
