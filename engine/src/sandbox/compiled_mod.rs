//! One mod's code: compiled or run for the first time, checked, and asked which parts it holds.

use super::guest::Guest;
use super::lua::{StartupState, explain_with_traceback, run_top_level};
use super::part_list::PartList;
use super::runtime::RunnableModule;
use crate::content::Scripts;
use crate::diagnostic::Diagnostic;
use crate::rules::CallFailure;
use shiver_sdk::abi::{API, Description};
use std::sync::Arc;

pub struct CompiledMod<M> {
    module: M,
    /// `None` if the module does not describe itself.
    pub description: Option<Description>,
    /// What the top level of its scripts left, if it has scripts.
    startup: Option<StartupState>,
}

impl<M: RunnableModule> CompiledMod<M> {
    /// An error's message is worded to follow the module's name.
    pub fn from_module(module: M) -> Result<Self, Diagnostic> {
        let description = read_description(&module)?;
        Ok(Self { module, description, startup: None })
    }

    pub fn from_scripts(interpreter: &M, scripts: &Arc<Scripts>) -> Result<Self, Diagnostic> {
        let (description, startup) = run_top_level(interpreter, scripts)?;
        let module = interpreter.clone();
        Ok(Self { module, description: Some(description), startup: Some(startup) })
    }

    /// An instance with fresh memory. That is `spare` if it can be made fresh again.
    pub fn fresh_guest(&self, spare: Option<Guest<M>>) -> Result<Guest<M>, CallFailure> {
        let Some(startup) = &self.startup else {
            return match spare {
                Some(guest) => guest.renewed(&self.module),
                None => Guest::new(&self.module),
            };
        };
        let mut guest = match spare.filter(|guest| startup.fits(guest)) {
            Some(guest) => guest,
            None => Guest::new(&self.module)?,
        };
        startup.restore(&mut guest)?;
        Ok(guest)
    }

    /// Whether `guest` should be made fresh before its next call, even in the same turn.
    pub fn is_littered(&self, guest: &mut Guest<M>) -> bool {
        self.startup.as_ref().is_some_and(|startup| startup.is_littered(guest))
    }

    /// `failure`, which has just ended a call of `guest`, with whatever more can be said of it.
    pub fn explain(&self, failure: CallFailure, guest: &mut Guest<M>) -> CallFailure {
        if self.startup.is_some() { explain_with_traceback(failure, guest) } else { failure }
    }

    pub fn part_list(&self) -> PartList {
        match &self.description {
            Some(description) => PartList::described(description),
            None => PartList::undescribed(&self.module),
        }
    }
}

/// Asks the module to describe itself, and checks the API level that it needs.
fn read_description(module: &impl RunnableModule) -> Result<Option<Description>, Diagnostic> {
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
    Ok(Some(description))
}

/// The error for a module that has had `failure` as it was loaded.
pub fn failed_to_start(failure: CallFailure) -> Diagnostic {
    let what_it_did = failure.cause.description();
    Diagnostic::error(format!("{what_it_did} as it started: {}", failure.detail))
        .hint("its start function, `shiver_abi` and `shiver_describe` must return quickly")
}
