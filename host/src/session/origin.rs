//! How a session began, which decides the mods and the settings that it has.

use crate::disk::Home;
use crate::lab::Scenario;
use crate::workbench::{ModStore, StoredMod};
use std::path::PathBuf;

pub enum SessionOrigin {
    /// It began with `shiver play` or `shiver serve`, so the installed mods are loaded.
    Play { scenario: Option<Box<Scenario>>, is_watching: bool },
    /// The player took over from a replay. The installed mods and the player's values for the mods'
    /// settings do not apply.
    Replay,
}

impl SessionOrigin {
    pub fn scenario(&self) -> Option<&Scenario> {
        match self {
            Self::Play { scenario, .. } => scenario.as_deref(),
            Self::Replay => None,
        }
    }

    /// The mods that the scenario names, which are loaded before those that `--mod` names.
    pub fn scenario_mods(&self) -> Vec<PathBuf> {
        self.scenario().map(Scenario::mods).unwrap_or_default()
    }

    pub fn installed_mods(&self, home: &Home) -> Vec<StoredMod> {
        match self {
            Self::Play { .. } => ModStore::of(home).installed_or_unreadable(),
            Self::Replay => Vec::new(),
        }
    }

    /// Whether the player's own profile, and values for the mods' settings, apply. A scenario has its
    /// own of both.
    pub fn uses_players_files(&self) -> bool {
        matches!(self, Self::Play { scenario: None, .. })
    }
}
