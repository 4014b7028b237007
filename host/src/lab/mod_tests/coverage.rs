//! Keeps track of the parts, monsters and encounter options that tests have reached.

use crate::diagnostic::Diagnostic;
use crate::game::Library;
use crate::journal::Recording;
use crate::lab::fuel::FuelReport;
use crate::world::{OpenEncounter, World, WorldEvent};
use serde::Serialize;
use shiver_sdk::abi::Role;
use shiver_sdk::{ActorId, Id};
use std::collections::{BTreeMap, BTreeSet};

/// A bot is left out, since no test can have one play.
const TESTABLE_ROLES: [Role; 6] =
    [Role::Brain, Role::Behaviour, Role::Generator, Role::Encounter, Role::Rules, Role::Migration];

#[derive(Default)]
pub struct Coverage {
    /// The parts that were called.
    parts: BTreeSet<Id>,
    /// The kinds of monster that acted, were hurt or were talked to.
    monsters: BTreeSet<Id>,
    chosen: BTreeSet<EncounterOption>,
    /// An encounter in code has no list of its options, so they are known only once they are shown.
    shown: BTreeSet<EncounterOption>,

    /// The kind of each actor in the run that is being followed.
    kinds: BTreeMap<ActorId, Id>,
    open: Option<OpenEncounter>,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct EncounterOption {
    pub encounter: Id,
    /// This is empty for an encounter in code.
    pub step: Id,
    pub option: Id,
}

/// What of one mod no test has reached.
#[derive(Debug, Default, Serialize)]
pub struct NotReached {
    pub parts: Vec<Id>,
    pub monsters: Vec<Id>,
    pub options: Vec<EncounterOption>,
}

impl Coverage {
    pub(super) fn add_calls(&mut self, report: &FuelReport) {
        self.parts.extend(report.parts.keys().cloned());
    }

    /// Begins to follow a run whose next events happen in `world`.
    pub(super) fn start_run(&mut self, world: &World) {
        self.kinds.clear();
        for level in world.elsewhere.values().chain([&world.here]) {
            for actor in level.actors.values() {
                self.kinds.insert(actor.id, actor.kind.clone());
            }
        }
        self.open = None;
        if let Some(open) = &world.encounters.open {
            self.show(open);
        }
    }

    pub(super) fn add_recording(&mut self, recording: &mut Recording) -> Result<(), Diagnostic> {
        recording.rewind();
        self.start_run(&recording.world);
        while recording.advance(|_, step, index| self.add_event(&step.events[index]))? {}
        Ok(())
    }

    pub(super) fn add_event(&mut self, event: &WorldEvent) {
        match event {
            WorldEvent::Spawned(new) => _ = self.kinds.insert(new.id, new.kind.clone()),
            WorldEvent::Transformed { actor, kind, .. } => {
                self.reach_actor(*actor);
                self.kinds.insert(*actor, kind.clone());
            }
            WorldEvent::Acted { actor, .. } | WorldEvent::Damaged { actor, .. } => {
                self.reach_actor(*actor);
            }
            WorldEvent::EncounterPageShown(open) => self.show(open),
            WorldEvent::Chose { option, .. } => {
                self.chosen.extend(self.open.as_ref().map(|open| option_of(open, option)));
            }
            // No other event reaches a monster or an option.
            _ => {}
        }
    }

    fn reach_actor(&mut self, actor: ActorId) {
        self.monsters.extend(self.kinds.get(&actor).cloned());
    }

    fn show(&mut self, open: &OpenEncounter) {
        if let Some(actor) = open.trigger.actor {
            self.reach_actor(actor);
        }
        if !open.is_stuck {
            self.shown.extend(open.options.iter().map(|offer| option_of(open, &offer.id)));
        }
        self.open = Some(open.clone());
    }

    pub(super) fn not_reached(&self, library: &Library, mod_id: &str) -> NotReached {
        let mut missed = NotReached::default();
        for role in TESTABLE_ROLES {
            missed.parts.extend(library.mods.parts(role));
        }
        missed.parts.retain(|part| part.owner() == mod_id && !self.parts.contains(part));
        missed.parts.sort();

        let defs = &library.content.defs;
        for (kind, _) in defs.monsters.iter() {
            if kind.owner() == mod_id && !self.monsters.contains(kind) {
                missed.monsters.push(kind.clone());
            }
        }

        let mut options = self.shown.clone();
        for (id, encounter) in defs.encounters.iter() {
            for name in encounter.step_names() {
                let Some(step) = encounter.step(name) else { continue };
                options.extend(step.options.iter().map(|option| EncounterOption {
                    encounter: id.clone(),
                    step: name.into(),
                    option: option.id.clone(),
                }));
            }
        }
        options
            .retain(|option| option.encounter.owner() == mod_id && !self.chosen.contains(option));
        missed.options.extend(options);
        missed
    }
}

fn option_of(open: &OpenEncounter, option: &Id) -> EncounterOption {
    let encounter = open.trigger.encounter.clone();
    EncounterOption { encounter, step: open.step.clone(), option: option.clone() }
}
