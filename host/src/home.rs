//! Where Shiver keeps its files.

use crate::diagnostic::{Diagnostic, Result};
use etcetera::BaseStrategy;
use std::io::Write;
use std::path::{Path, PathBuf};

/// How many folders Shiver makes for one file: its home, `saves`, and the game's.
const NEW_FOLDERS: usize = 3;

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

/// Makes `bytes` the file at `path`, all at once or not at all.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    let write = || {
        let folder = folder_of(path);
        std::fs::create_dir_all(folder)?;
        let builder = &mut tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let mut file = builder.tempfile_in(folder)?;
        file.as_file_mut().write_all(bytes)?;
        // Otherwise a power cut could keep the new name and lose both the old bytes and the new.
        file.as_file().sync_data()?;
        file.persist(path)?;
        sync_name(path);
        Ok(())
    };
    write().map_err(|error| unwritable("write", path, &error))
}

/// Has the name of the file at `path` survive a power cut, with those of the folders above it, which
/// may be as new. Not every system can sync a folder, so trouble is passed over.
pub fn sync_name(path: &Path) {
    for folder in path.ancestors().take(NEW_FOLDERS + 1).map(folder_of) {
        _ = std::fs::File::open(folder).and_then(|folder| folder.sync_all());
    }
}

/// The error for a file or folder that could not be made.
pub fn unwritable(verb: &str, path: &Path, error: &std::io::Error) -> Diagnostic {
    Diagnostic::io(verb, path, error).hint(
        "make that place writable, with room in it; SHIVER_HOME moves all that Shiver keeps by itself",
    )
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
