//! One mod's code: compiled or run for the first time, checked, and asked which parts it holds.

use super::guest::Guest;
use super::lua::{StartupState, explain_with_traceback, run_top_level};
use super::runtime::RunnableModule;
use crate::content::Scripts;
use crate::diagnostic::Diagnostic;
use crate::rules::{CallFailure, TopicSet};
use shiver_sdk::Id;
use shiver_sdk::abi::{API, Description, Occasion, Role};
use std::sync::Arc;

/// How many of the parts that a module describes are kept.
const MAX_PARTS: usize = 10_000;

pub struct CompiledMod<M> {
    module: M,
    /// `None` if the module does not describe itself, in which case any name may be a part.
    parts: Option<Vec<DescribedPart>>,
    /// What the top level of its scripts left, if it has scripts.
    startup: Option<StartupState>,
}

struct DescribedPart {
    name: Id,
    role: Role,
    topics: TopicSet,
}

impl<M: RunnableModule> CompiledMod<M> {
    /// An error's message is worded to follow the module's name.
    pub fn from_module(module: M) -> Result<Self, Diagnostic> {
        let parts = read_parts(&module)?;
        Ok(Self { module, parts, startup: None })
    }

    pub fn from_scripts(interpreter: &M, scripts: &Arc<Scripts>) -> Result<Self, Diagnostic> {
        let (description, startup) = run_top_level(interpreter, scripts)?;
        let parts = Some(described_parts(description));
        Ok(Self { module: interpreter.clone(), parts, startup: Some(startup) })
    }

    /// An instance with fresh memory. That is `spare` if it can be made fresh again.
    pub fn fresh_guest(&self, spare: Option<Guest<M>>) -> Result<Guest<M>, CallFailure> {
        let Some(startup) = &self.startup else { return Guest::new(&self.module) };
        let mut guest = match spare.filter(|guest| startup.fits(guest)) {
            Some(guest) => guest,
            None => Guest::new(&self.module)?,
        };
        startup.restore(&mut guest)?;
        Ok(guest)
    }

    /// Whether its instances are worth keeping as spares.
    pub fn has_scripts(&self) -> bool {
        self.startup.is_some()
    }

    /// Whether `guest` should be made fresh before its next call, even in the same turn.
    pub fn is_littered(&self, guest: &mut Guest<M>) -> bool {
        self.startup.as_ref().is_some_and(|startup| startup.is_littered(guest))
    }

    /// `failure`, which has just ended a call of `guest`, with whatever more can be said of it.
    pub fn explain(&self, failure: CallFailure, guest: &mut Guest<M>) -> CallFailure {
        if self.has_scripts() { explain_with_traceback(failure, guest) } else { failure }
    }

    /// The names of the parts in `role`, or `None` if the module does not describe itself.
    pub fn part_names(&self, role: Role) -> Option<Vec<&str>> {
        let parts = self.parts.as_ref()?;
        Some(parts.iter().filter(|part| part.role == role).map(|part| &*part.name).collect())
    }

    /// What the part `name` listens for, or `None` if it cannot be called in `role`.
    pub fn topics(&self, name: &str, role: Role) -> Option<TopicSet> {
        match &self.parts {
            Some(parts) => {
                let part = parts.iter().find(|part| *part.name == *name && part.role == role)?;
                Some(part.topics)
            }
            None if self.exports_hook_for(role) => Some(TopicSet::ALL),
            None => None,
        }
    }

    /// What any of the parts listens for.
    pub fn all_topics(&self) -> TopicSet {
        let Some(parts) = &self.parts else {
            return TopicSet::ALL;
        };
        parts.iter().map(|part| part.topics).fold(TopicSet::default(), TopicSet::union)
    }

    /// Whether the module exports the hook without which a part in `role` can do nothing.
    fn exports_hook_for(&self, role: Role) -> bool {
        let hook = match role {
            Role::Brain => "on_monster_turn",
            Role::Generator => "on_generate_level",
            Role::Migration => "on_migrate",
            Role::Encounter => "on_encounter_start",
            Role::Bot => "on_bot_turn",
            // These need no hook in particular.
            Role::Behaviour | Role::Rules | Role::Unknown => return true,
        };
        Occasion::HOOKS
            .iter()
            .position(|name| *name == hook)
            .is_some_and(|index| self.module.has_hook(index))
    }
}

/// Asks the module to describe itself, and checks the API level that it needs.
fn read_parts(module: &impl RunnableModule) -> Result<Option<Vec<DescribedPart>>, Diagnostic> {
    let guest = Guest::new(module).map_err(failed_to_start)?;
    if !module.has_export("shiver_describe") {
        return Ok(None);
    }
    let description = guest.describe().map_err(failed_to_start)?;
    if description.api > API {
        let message =
            format!("needs API level {}, and this Shiver has level {API}", description.api);
        return Err(Diagnostic::error(message).hint("update Shiver"));
    }
    Ok(Some(described_parts(description)))
}

fn described_parts(description: Description) -> Vec<DescribedPart> {
    let parts = description.parts.into_iter().take(MAX_PARTS).map(|part| DescribedPart {
        name: part.name,
        role: part.role,
        topics: part.topics.into_iter().collect(),
    });
    parts.collect()
}

/// The error for a module that has had `failure` as it was loaded.
pub fn failed_to_start(failure: CallFailure) -> Diagnostic {
    let what_it_did = failure.cause.description();
    Diagnostic::error(format!("{what_it_did} as it started: {}", failure.detail))
        .hint("its start function, `shiver_abi` and `shiver_describe` must return quickly")
}
