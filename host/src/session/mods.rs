//! The mods that a session has loaded, and what the player's settings file says about them.

use crate::content::{Scalar, SettingsContext, StoredSettings, names_defined_in};
use crate::diagnostic::{Diagnostic, Result};
use crate::disk::{names_for_users, read_preferences, read_settings, write_setting};
use crate::scene::{InstalledMod, InstalledState, Preferences};
use crate::workbench::{LoadState, LoadedMods, StoredMod};
use shiver_sdk::Id;
use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::path::Path;

/// The player's settings file, as it applies to one set of mods.
pub struct SettingsFile<'a> {
    pub path: &'a Path,
    pub mods: &'a LoadedMods,
}

impl SettingsFile<'_> {
    pub fn preferences(&self) -> Result<Preferences> {
        self.with_context(|context| read_preferences(self.path, context))
    }

    pub fn settings(&self) -> Result<StoredSettings> {
        self.with_context(|context| read_settings(self.path, context))
    }

    pub fn write(&self, id: &Id, value: &Scalar) -> Result<()> {
        self.with_context(|context| write_setting(self.path, context, id, value))
    }

    fn with_context<T>(&self, action: impl FnOnce(&SettingsContext) -> T) -> T {
        // The unloaded mods are parsed only if the file has a name that the loaded ones lack.
        let unloaded_names = OnceCell::new();
        let is_of_unloaded_mod = |table: &str, name: &str| {
            let names = unloaded_names.get_or_init(|| self.unloaded_names());
            names.contains(&(table, name.to_owned()))
        };
        let defs = &self.mods.library.content.defs;
        let names = names_for_users(defs);
        action(&SettingsContext { defs, names, is_of_unloaded_mod: &is_of_unloaded_mod })
    }

    /// The table and each spelling of every command and setting of the mods that are not loaded.
    fn unloaded_names(&self) -> BTreeSet<(&'static str, String)> {
        let mut names = BTreeSet::new();
        for stored in &self.mods.installed {
            let (Some(files), Some(summary)) = (&stored.files, &stored.summary) else { continue };
            if self.mods.library.content.defs.has_mod(&stored.id) {
                continue;
            }
            for table in ["command", "setting"] {
                for name in names_defined_in(files, table) {
                    for owner in summary.was.iter().chain([&summary.id]) {
                        names.insert((table, format!("{owner}:{name}")));
                    }
                    names.insert((table, name));
                }
            }
        }
        names
    }
}

/// Describes the mods that are installed `now`, given what became of them when they were `loaded`.
pub fn describe_installed(now: Vec<StoredMod>, loaded: &[StoredMod]) -> Vec<InstalledMod> {
    let mut mods = Vec::new();
    for stored in now {
        let is_same = |old: &&StoredMod| {
            old.path == stored.path
                && old.modified == stored.modified
                && old.title() == stored.title()
                && old.is_enabled() == stored.is_enabled()
        };
        let state = match loaded.iter().find(is_same) {
            None => InstalledState::NeedsRestart { enabled: stored.is_enabled() },
            Some(old) => match old.state {
                LoadState::Loaded => InstalledState::On,
                LoadState::Disabled => InstalledState::Off,
                LoadState::Overridden => InstalledState::Overridden,
                LoadState::LeftOut(_) => InstalledState::LeftOut(
                    old.reason_left_out().as_ref().map(Diagnostic::brief).unwrap_or_default(),
                ),
            },
        };
        mods.push(InstalledMod { id: stored.id, summary: stored.summary, state });
    }
    mods
}
