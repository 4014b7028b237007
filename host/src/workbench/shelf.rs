//! Packing a mod, and the folder of those that are installed.
//!
//! Each is a pack, `ID.shiver`, or a folder that was copied there. A file `ID.disabled` beside it
//! keeps it from loading. So every change is one file made or removed.

use super::stamp::stripped;
use crate::content::identify;
use crate::content::{EXTENSION, ModIdentity};
use crate::diagnostic::{Diagnostic, Result, suggest};
use crate::disk::{Home, bundled_mods, entries, read_mod, unwritable, write_atomically};
use crate::loader::load_library;
use serde::Serialize;
use shiver_sdk::Id;
use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};

/// The id of the mod at `path`, and the bytes of its pack, with any readme and licences.
pub fn pack(path: &Path) -> Result<(Id, Vec<u8>)> {
    let mut files = read_mod(path)?;
    files.module = files.module.map(|module| stripped(&module).map_or(module, Into::into));
    let note = |path: PathBuf| {
        let name = path.file_name()?.to_str()?.to_owned();
        let is_note =
            ["README", "LICENSE", "LICENCE", "COPYING"].iter().any(|it| name.starts_with(it));
        Some((name, std::fs::read(Some(&path).filter(|it| is_note && it.is_file())?).ok()?))
    };
    let notes: Vec<_> = entries(path)?.into_iter().filter_map(note).collect();
    let bytes = crate::content::pack(&files, &notes)
        .map_err(|error| Diagnostic::error(format!("cannot pack {}: {error}", path.display())))?;
    Ok((identify(&files)?.id, bytes))
}

pub struct Shelf {
    folder: PathBuf,
}

#[derive(Debug, Clone, Serialize)]
pub struct Listed {
    pub id: String,
    /// `None` if its manifest cannot be read.
    pub version: Option<String>,
    pub enabled: bool,
    /// `None` for a bundled one.
    pub path: Option<PathBuf>,
}

impl Shelf {
    pub fn of(home: &Home) -> Self {
        Self { folder: home.mods() }
    }

    /// Keeps other processes from changing the folder until it is dropped, since two changes that
    /// are each sound may not be so together. Where a folder cannot be locked, it does without.
    fn hold(&self) -> Result<Option<File>, Diagnostic> {
        let folder = File::open(&self.folder).ok();
        match folder.as_ref().map(File::try_lock) {
            Some(Err(TryLockError::WouldBlock)) => {
                let message = format!("another Shiver is changing {}", self.folder.display());
                Err(Diagnostic::error(message).hint("try again when it is done"))
            }
            _ => Ok(folder),
        }
    }

    fn marker(&self, id: &str) -> PathBuf {
        self.folder.join(format!("{id}.disabled"))
    }

    pub fn installed(&self) -> Result<Vec<Listed>> {
        let is_mod =
            |path: &PathBuf| path.is_dir() || path.extension().is_some_and(|it| it == EXTENSION);
        let listed = entries(&self.folder)?.into_iter().filter(is_mod).map(|path| {
            let (id, version) = match read_mod(&path).and_then(|files| identify(&files)) {
                Ok(ModIdentity { id, version }) => (id.to_string(), Some(version)),
                Err(_) => (path.file_stem().unwrap_or_default().display().to_string(), None),
            };
            Listed { enabled: !self.marker(&id).exists(), id, version, path: Some(path) }
        });
        Ok(listed.collect())
    }

    /// The bundled mods, and then the installed ones.
    pub fn all(&self) -> Result<Vec<Listed>> {
        let bundled = bundled_mods().into_iter().filter_map(|files| identify(&files).ok());
        let bundled = bundled.map(|ModIdentity { id, version }| Listed {
            id: id.to_string(),
            version: Some(version),
            enabled: true,
            path: None,
        });
        Ok(bundled.chain(self.installed()?).collect())
    }

    /// The installed mods that are to load, but for `except`.
    pub fn enabled(&self, except: &str) -> Result<Vec<PathBuf>> {
        Ok(self
            .installed()?
            .into_iter()
            .filter(|it| it.enabled && it.id != except)
            .filter_map(|it| it.path)
            .collect())
    }

    fn find(&self, id: &str) -> Result<PathBuf> {
        let installed = self.installed()?;
        let hint = suggest(id, installed.iter().map(|it| &*it.id));
        let path = installed.iter().find(|it| it.id == id).and_then(|it| it.path.clone());
        Ok(path
            .ok_or_else(|| Diagnostic::error(format!("no mod `{id}` is installed")).hint(hint))?)
    }

    /// Fails unless the enabled mods load with `path` in place of the mod `id`.
    fn try_with(&self, id: &str, path: Option<&Path>) -> Result<()> {
        let paths = [self.enabled(id)?, Vec::from_iter(path.map(PathBuf::from))].concat();
        load_library(&paths, Home::find_cache().as_deref()).map(drop)
    }

    /// Fails if the others work with the mod `id` and would not without it.
    fn check_unneeded(&self, id: &str) -> Result<()> {
        self.try_with(id, None)
            .or_else(|error| if self.try_with("", None).is_ok() { Err(error) } else { Ok(()) })
    }

    /// Installs or updates the mod at `path`, unless it would not load beside the others.
    pub fn install(&self, path: &Path) -> Result<Id> {
        let (id, bytes) = pack(path)?;
        std::fs::create_dir_all(&self.folder)
            .map_err(|error| unwritable("make the folder", &self.folder, &error))?;
        let _held = self.hold()?;
        let goal = self.folder.join(format!("{id}.{EXTENSION}"));
        if let Some(other) = self.find(&id).ok().filter(|other| *other != goal) {
            let problem =
                Diagnostic::error(format!("`{id}` is already there as {}", other.display()));
            return Err(problem.hint(format!("first run `shiver mod remove {id}`")).into());
        }
        self.try_with(&id, Some(path))?;
        write_atomically(&goal, &bytes)?;
        Ok(id)
    }

    pub fn remove(&self, id: &str) -> Result<()> {
        let (_held, path) = (self.hold()?, self.find(id)?);
        self.check_unneeded(id)?;
        let removed = if path.is_dir() {
            std::fs::remove_dir_all(&path)
        } else {
            std::fs::remove_file(&path)
        };
        removed.map_err(|error| Diagnostic::io("remove", &path, &error))?;
        self.unmark(id)
    }

    pub fn set_enabled(&self, id: &str, enabled: bool) -> Result<()> {
        let (_held, path) = (self.hold()?, self.find(id)?);
        match enabled {
            true => self.try_with(id, Some(&path)).and_then(|()| self.unmark(id)),
            false => {
                self.check_unneeded(id).and_then(|()| Ok(write_atomically(&self.marker(id), b"")?))
            }
        }
    }

    fn unmark(&self, id: &str) -> Result<()> {
        let marker = self.marker(id);
        let removed = if marker.exists() { std::fs::remove_file(&marker) } else { Ok(()) };
        Ok(removed.map_err(|error| Diagnostic::io("remove", &marker, &error))?)
    }
}
