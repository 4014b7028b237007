//! The folder of installed mods.
//!
//! Each is a pack, `ID.shiver`, or a folder that was copied there. A file `ID.disabled` beside it
//! keeps it from loading. So every change is one file made or removed.

use super::pack::{PackedMod, pack};
use crate::content::{ModIdentity, PACK_EXTENSION, identify};
use crate::diagnostic::{Diagnostic, Result, suggest};
use crate::disk::{Home, bundled_mods, entries, read_mod, unwritable, write_atomically};
use crate::loader::load_library;
use serde::Serialize;
use shiver_sdk::Id;
use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};

/// Installs, removes, enables and disables mods, and refuses a change that would break the others.
pub struct ModStore {
    folder: PathBuf,
}

/// One row of `shiver mod list`.
#[derive(Debug, Clone, Serialize)]
pub struct ListedMod {
    pub id: String,
    /// `None` if its manifest cannot be read.
    pub version: Option<String>,
    pub enabled: bool,
    /// `None` for a bundled one.
    pub path: Option<PathBuf>,
}

impl ModStore {
    pub fn of(home: &Home) -> Self {
        Self { folder: home.mods() }
    }

    pub fn installed(&self) -> Result<Vec<ListedMod>> {
        let mut mods = Vec::new();
        for path in entries(&self.folder)? {
            if path.is_dir()
                || path.extension().is_some_and(|extension| extension == PACK_EXTENSION)
            {
                mods.push(self.describe(path));
            }
        }
        Ok(mods)
    }

    /// The bundled mods, and then the installed ones.
    pub fn all(&self) -> Result<Vec<ListedMod>> {
        let mut mods = Vec::new();
        for files in bundled_mods() {
            if let Ok(ModIdentity { id, version }) = identify(&files) {
                let id = id.to_string();
                mods.push(ListedMod { id, version: Some(version), enabled: true, path: None });
            }
        }
        mods.extend(self.installed()?);
        Ok(mods)
    }

    /// The paths of the installed mods that are to load, but for the one whose id is `except`.
    pub fn enabled_paths_except(&self, except: &str) -> Result<Vec<PathBuf>> {
        let installed = self.installed()?.into_iter();
        let wanted = installed.filter(|listed| listed.enabled && listed.id != except);
        Ok(wanted.filter_map(|listed| listed.path).collect())
    }

    /// Installs or updates the mod at `path`, unless it would not load beside the others.
    pub fn install(&self, path: &Path) -> Result<Id> {
        let PackedMod { id, bytes } = pack(path)?;
        std::fs::create_dir_all(&self.folder)
            .map_err(|error| unwritable("make the folder", &self.folder, &error))?;
        let _lock = self.lock()?;
        let destination = self.folder.join(format!("{id}.{PACK_EXTENSION}"));
        if let Ok(existing) = self.path_of(&id)
            && existing != destination
        {
            let message = format!("`{id}` is already there as {}", existing.display());
            let hint = format!("first run `shiver mod remove {id}`");
            return Err(Diagnostic::error(message).hint(hint).into());
        }
        self.check_loads_with(&id, path)?;
        write_atomically(&destination, &bytes)?;
        Ok(id)
    }

    pub fn remove(&self, id: &str) -> Result<()> {
        let _lock = self.lock()?;
        let path = self.path_of(id)?;
        self.check_not_needed(id)?;
        let removed = if path.is_dir() {
            std::fs::remove_dir_all(&path)
        } else {
            std::fs::remove_file(&path)
        };
        removed.map_err(|error| Diagnostic::io("remove", &path, &error))?;
        self.remove_disabled_marker(id)
    }

    pub fn set_enabled(&self, id: &str, enabled: bool) -> Result<()> {
        let _lock = self.lock()?;
        let path = self.path_of(id)?;
        if enabled {
            self.check_loads_with(id, &path)?;
            self.remove_disabled_marker(id)?;
        } else {
            self.check_not_needed(id)?;
            write_atomically(&self.disabled_marker(id), b"")?;
        }
        Ok(())
    }

    /// A mod whose manifest cannot be read is listed by the name of its file.
    fn describe(&self, path: PathBuf) -> ListedMod {
        let identity = read_mod(&path).and_then(|files| identify(&files)).ok();
        let id = match &identity {
            Some(identity) => identity.id.to_string(),
            None => path.file_stem().unwrap_or_default().display().to_string(),
        };
        let version = identity.map(|identity| identity.version);
        let enabled = !self.disabled_marker(&id).exists();
        ListedMod { id, version, enabled, path: Some(path) }
    }

    fn path_of(&self, id: &str) -> Result<PathBuf> {
        let installed = self.installed()?;
        if let Some(listed) = installed.iter().find(|listed| listed.id == id)
            && let Some(path) = &listed.path
        {
            return Ok(path.clone());
        }
        let hint = suggest(id, installed.iter().map(|listed| &*listed.id));
        Err(Diagnostic::error(format!("no mod `{id}` is installed")).hint(hint).into())
    }

    /// Keeps other processes from changing the folder until the result is dropped, since two
    /// changes that are each sound may not be so together. Where a folder cannot be locked, it does
    /// without.
    fn lock(&self) -> Result<Option<File>, Diagnostic> {
        let Ok(folder) = File::open(&self.folder) else { return Ok(None) };
        if let Err(TryLockError::WouldBlock) = folder.try_lock() {
            let message = format!("another Shiver is changing {}", self.folder.display());
            return Err(Diagnostic::error(message).hint("try again when it is done"));
        }
        Ok(Some(folder))
    }

    /// Fails unless the enabled mods load with the one at `path` in place of the mod `id`.
    fn check_loads_with(&self, id: &str, path: &Path) -> Result<()> {
        let mut paths = self.enabled_paths_except(id)?;
        paths.push(path.to_owned());
        check_loads(&paths)
    }

    fn check_loads_without(&self, id: &str) -> Result<()> {
        check_loads(&self.enabled_paths_except(id)?)
    }

    /// Fails if the others load with the mod `id` and would not without it.
    fn check_not_needed(&self, id: &str) -> Result<()> {
        let Err(error) = self.check_loads_without(id) else { return Ok(()) };
        // No mod has an empty id, so this leaves none out.
        let all_load_now = self.check_loads_without("").is_ok();
        if all_load_now { Err(error) } else { Ok(()) }
    }

    fn disabled_marker(&self, id: &str) -> PathBuf {
        self.folder.join(format!("{id}.disabled"))
    }

    fn remove_disabled_marker(&self, id: &str) -> Result<()> {
        let marker = self.disabled_marker(id);
        if marker.exists() {
            std::fs::remove_file(&marker)
                .map_err(|error| Diagnostic::io("remove", &marker, &error))?;
        }
        Ok(())
    }
}

fn check_loads(paths: &[PathBuf]) -> Result<()> {
    load_library(paths, Home::find_cache().as_deref())?;
    Ok(())
}
