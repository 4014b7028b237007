//! Migrations: how stored state follows a change of shape.

use super::memory::{Memory, encode_memory};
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
    /// The `state_version` that this state has now. The migration takes it to the next one.
    pub fn version(&self) -> u32 {
        self.version
    }

    /// What this state belongs to, such as an actor or the whole run.
    pub fn scope(&self) -> Scope {
        self.scope
    }

    /// The name it was stored under. For a part's memory that is the part's name, such as `wolf`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Reads the state as an `Old`, and replaces it with what `change` returns. This fails if the
    /// state does not fit `Old`.
    pub fn convert<Old: Memory, New: Serialize>(
        &mut self,
        change: impl FnOnce(Old) -> New,
    ) -> Result<(), String> {
        let Some(old) = crate::cbor::decode_with_defaults(&self.value) else {
            return Err(format!("`{}` does not fit `{}`", self.name, std::any::type_name::<Old>()));
        };
        self.value = encode_memory(&change(old));
        Ok(())
    }

    /// Drops the state, so that it reads as its default from now on.
    pub fn forget(&mut self) {
        self.value.clear();
    }
}

pub(super) fn run_migration<T: Migration>(view: View, _: &dyn Host) -> Reply {
    let Occasion::Migrate(version, scope, name) = view.occasion else { return Reply::default() };
    let mut old = OldState { version, scope, name, value: view.memory.0 };
    match T::default().on_migrate(&mut old) {
        Ok(()) => Reply { memory: Some(Bytes(old.value)), ..Reply::default() },
        Err(why) => Reply { choice: Some(Choice::Refuse(why.into())), ..Reply::default() },
    }
}
