//! Where Shiver keeps its files.

use crate::diagnostic::{Diagnostic, Result};
use etcetera::BaseStrategy;
use std::path::PathBuf;

/// The folders for saves, installed mods, settings and compiled code.
#[derive(Debug, Clone)]
pub struct Home {
    data: PathBuf,
    config: PathBuf,
    cache: PathBuf,
}

impl Home {
    /// `SHIVER_HOME` if it is set, and otherwise the platform's usual folders.
    pub fn find() -> Result<Self> {
        if let Some(root) = std::env::var_os("SHIVER_HOME").filter(|root| !root.is_empty()) {
            return Ok(Self::at(root.into()));
        }
        let platform = etcetera::base_strategy::choose_native_strategy().map_err(|_| {
            Diagnostic::error("cannot find your home folder").hint("set SHIVER_HOME to a folder")
        })?;
        Ok(Self {
            data: platform.data_dir().join("shiver"),
            config: platform.config_dir().join("shiver"),
            cache: platform.cache_dir().join("shiver"),
        })
    }

    /// The folder for compiled code. With no home, Shiver does without one.
    pub fn find_cache() -> Option<PathBuf> {
        Self::find().ok().map(|home| home.cache)
    }

    /// Everything under one folder.
    pub fn at(root: PathBuf) -> Self {
        Self { cache: root.join("cache"), config: root.clone(), data: root }
    }

    pub fn saves(&self) -> PathBuf {
        self.data.join("saves")
    }

    pub fn reports(&self) -> PathBuf {
        self.data.join("reports")
    }

    pub fn mods(&self) -> PathBuf {
        self.data.join("mods")
    }

    /// What the mods keep from one run to the next.
    pub fn profile(&self) -> PathBuf {
        self.data.join("profile.json")
    }

    /// The list of the hints that have been shown.
    pub fn hints(&self) -> PathBuf {
        self.data.join("hints.txt")
    }

    /// The player's own theme for the browser.
    pub fn theme(&self) -> PathBuf {
        self.config.join("theme")
    }

    /// The address that a page may still be trying to reach.
    pub fn last_address(&self) -> PathBuf {
        self.data.join("address.txt")
    }

    pub fn settings(&self) -> PathBuf {
        self.config.join("settings.toml")
    }
}
