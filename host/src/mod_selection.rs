//! Loads the mods that the user chose, and builds those that are to run outside the sandbox.
//!
//! This is apart from `loader` because it needs `workbench`, which itself uses `loader`.

use crate::content::{Settings, identify, parse_set_flag};
use crate::diagnostic::{Diagnostic, Result};
use crate::disk::{Home, read_mod};
use crate::game::Library;
use crate::loader::sandboxed_library;
use crate::workbench::{
    CodeLanguage, LibraryCheck, LoadedMods, StoredMod, build, build_native, load_those_that_pass,
    needs_building, stale_module_warning,
};
use shiver_sdk::Id;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// What the flags `--mod`, `--set` and `--native` ask for.
#[derive(Clone, Default)]
pub struct ModSelection {
    /// The folders and packs of the mods.
    pub paths: Vec<PathBuf>,
    /// Each of these is written `ID=VALUE`.
    pub setting_flags: Vec<String>,
    /// Whether the Rust mods among `paths` run as shared libraries, with no sandbox.
    pub is_native: bool,
}

/// What becomes of a compiler's messages.
#[derive(Clone, Copy, PartialEq)]
enum CompilerMessages {
    Printed,
    /// They are kept for the error, if there is one.
    Captured,
}

impl ModSelection {
    pub fn of(paths: Vec<PathBuf>) -> Self {
        Self { paths, ..Self::default() }
    }

    /// Loads the bundled mods, then those at `earlier`, and then the selected ones. Each replaces
    /// any earlier mod of its id. `warn` is told of anything that the user should know first.
    pub fn load(&self, earlier: &[PathBuf], warn: impl Fn(Diagnostic)) -> Result<Library> {
        Ok(self.load_after(Vec::new(), earlier, warn)?.library)
    }

    /// Loads like [`load`](Self::load), with as many of `installed` as will load before the others.
    pub fn load_after(
        &self,
        installed: Vec<StoredMod>,
        earlier: &[PathBuf],
        warn: impl Fn(Diagnostic),
    ) -> Result<LoadedMods> {
        if self.is_native {
            warn(Diagnostic::warning("--native runs these mods with no sandbox and no limits"));
        } else {
            for path in earlier.iter().chain(&self.paths) {
                if let Some(warning) = stale_module_warning(path) {
                    warn(warning);
                }
            }
        }
        self.build_and_load(installed, earlier, CompilerMessages::Printed, &|_| Ok(()))
    }

    /// Loads the same mods as [`load_after`](Self::load_after), but prints nothing, since a game is on the
    /// screen. It also leaves out the installed mods that make `check` fail.
    pub fn load_silently(
        &self,
        installed: Vec<StoredMod>,
        earlier: &[PathBuf],
        check: LibraryCheck,
    ) -> Result<LoadedMods> {
        self.build_and_load(installed, earlier, CompilerMessages::Captured, check)
    }

    /// Loads the same mods as [`load`](Self::load), but with the one at `other_build` in place of
    /// any of its id. They all run in the sandbox.
    pub fn load_with_other_build(
        &self,
        earlier: &[PathBuf],
        other_build: &Path,
        warn: impl Fn(Diagnostic),
    ) -> Result<Library> {
        let mut paths = self.paths.clone();
        paths.push(other_build.into());
        Self::of(paths).load(earlier, warn)
    }

    /// The values that `--set` gives.
    pub fn settings(&self, library: &Library) -> Result<Settings, Diagnostic> {
        self.setting_flags.iter().map(|flag| parse_set_flag(flag, &library.content.defs)).collect()
    }

    fn build_and_load(
        &self,
        installed: Vec<StoredMod>,
        earlier: &[PathBuf],
        messages: CompilerMessages,
        check: LibraryCheck,
    ) -> Result<LoadedMods> {
        let print_messages = messages == CompilerMessages::Printed;
        let native_folders = self.native_folders();
        // A native mod needs its module too, because the module says which parts the mod has.
        for folder in &native_folders {
            if needs_building(folder) {
                build(folder, print_messages)?;
            }
        }
        let cache = Home::find_cache();
        let named = [earlier, &self.paths].concat();
        let loaded = load_those_that_pass(installed, &named, cache.as_deref(), check)?;
        if native_folders.is_empty() {
            return Ok(loaded);
        }

        let mut content = loaded.library.content;
        for folder in native_folders {
            let mod_id = identify(&read_mod(folder)?)?.id;
            let library_path = build_native(folder, print_messages)?;
            if let Some(module) = content.modules.iter_mut().find(|module| module.owner == mod_id) {
                module.native_library = Some(library_path);
            }
        }
        Ok(LoadedMods {
            library: sandboxed_library(content, cache.as_deref())?,
            installed: loaded.installed,
        })
    }

    fn native_folders(&self) -> Vec<&PathBuf> {
        if !self.is_native {
            return Vec::new();
        }
        self.paths
            .iter()
            .filter(|folder| CodeLanguage::of(folder) == Some(CodeLanguage::Rust))
            .collect()
    }
}

/// Builds the mod in `folder` if its module is missing or out of date. The compiler's messages are
/// printed.
pub fn build_if_needed(folder: &Path) -> Result<(), Diagnostic> {
    if needs_building(folder) {
        build(folder, true)?;
    }
    Ok(())
}

/// The ids of the mods at `paths`.
pub fn mod_ids(paths: &[PathBuf]) -> Result<BTreeSet<Id>> {
    paths.iter().map(|path| Ok(identify(&read_mod(path)?)?.id)).collect()
}
