//! Migrations: how stored state follows a change of shape.

use super::memory::{Memory, read, remember};
use crate::abi::{Choice, Host, Occasion, Reply, View};
use crate::wire::Bytes;
use crate::{Id, Scope};
use serde::Serialize;

/// Brings a mod's stored state up to the `state_version` in its `mod.toml`.
///
/// When a save holds an older version, the host calls this for each piece of the mod's state, once
/// for each version in between. If any call fails, no state changes, and the mod lies dormant in
/// that run until a build that can migrate it comes.
///
/// ```
/// use shiver_sdk::prelude::*;
///
/// #[derive(Default, Serialize, Deserialize)]
/// struct WolfV0 { angry: bool }
///
/// #[derive(Default, Serialize, Deserialize)]
/// struct Wolf { anger: u32 }
///
/// #[derive(Default)]
/// struct Upgrade;
///
/// impl Migration for Upgrade {
///     fn on_migrate(&mut self, old: &mut OldState) -> Result<(), String> {
///         match (old.version(), old.name()) {
///             (0, "wolf") => old.convert(|wolf: WolfV0| Wolf { anger: u32::from(wolf.angry) * 10 }),
///             _ => Ok(()),
///         }
///     }
/// }
/// ```
pub trait Migration: Default {
    /// Takes `old` from its version to the next. State that it leaves alone is kept as it is.
    fn on_migrate(&mut self, old: &mut OldState) -> Result<(), String>;
}

/// One piece of state from an earlier version of the mod.
#[derive(Debug)]
pub struct OldState {
    version: u32,
    scope: Scope,
    name: Id,
    value: Vec<u8>,
}

impl OldState {
    /// The `state_version` that it has now.
    pub fn version(&self) -> u32 {
        self.version
    }

    /// What it belongs to.
    pub fn scope(&self) -> Scope {
        self.scope
    }

    /// The name it was stored under. For a part's memory that is the part's name, such as `wolf`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Reads it as `Old`, and replaces it with what `change` makes of that.
    pub fn convert<Old: Memory, New: Serialize>(
        &mut self,
        change: impl FnOnce(Old) -> New,
    ) -> Result<(), String> {
        let unfit = || format!("`{}` does not fit `{}`", self.name, std::any::type_name::<Old>());
        self.value = remember(&change(read(&self.value).ok_or_else(unfit)?));
        Ok(())
    }

    /// Drops it, so that it next reads as its default.
    pub fn forget(&mut self) {
        self.value.clear();
    }
}

pub(crate) fn run_migration<T: Migration>(view: View, _: &dyn Host) -> Reply {
    let Occasion::Migrate(version, scope, name) = view.occasion else { return Reply::default() };
    let mut old = OldState { version, scope, name, value: view.memory.0 };
    match T::default().on_migrate(&mut old) {
        Ok(()) => Reply { memory: Some(Bytes(old.value)), ..Reply::default() },
        Err(why) => Reply { choice: Some(Choice::Refuse(why.into())), ..Reply::default() },
    }
}
