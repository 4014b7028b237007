//! Finds out what is in the folder of installed mods.

use crate::content::{Code, MANIFEST_FILE, ModFiles, ModSummary, PACK_EXTENSION};
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::disk::{entries, find_mod_folder, read_mod, read_source};
use crate::threads::map_on_two_threads;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

pub(super) const DISABLED_EXTENSION: &str = "disabled";
const ZIP_EXTENSIONS: [&str; 2] = [PACK_EXTENSION, "zip"];
/// Files of these types are reported, because whoever put one there meant it to load.
const UNREADABLE_EXTENSIONS: [&str; 9] =
    ["7z", "rar", "tar", "gz", "tgz", "xz", "bz2", "toml", "wasm"];

/// Something in the folder that is meant to be a mod.
#[derive(Clone)]
pub struct StoredMod {
    pub path: PathBuf,
    /// One that has no summary goes by the name of its file.
    pub id: String,
    pub summary: Option<ModSummary>,
    /// This is `None` if they cannot be read.
    pub files: Option<ModFiles>,
    pub modified: Option<SystemTime>,
    pub state: LoadState,
}

/// What becomes of an installed mod when the mods are loaded.
#[derive(Clone)]
pub enum LoadState {
    /// It is loaded. Before that has been tried, it means that nothing is known against it.
    Loaded,
    Disabled,
    /// A mod of the same id that the user named has its place.
    Overridden,
    LeftOut(Error),
}

impl StoredMod {
    /// Reads the mod at `path`, as one that is enabled.
    pub(super) fn read(path: &Path) -> Self {
        let root = find_mod_folder(path);
        let files = read_files(&root);
        let summary = match &files {
            Ok(files) => files.summary(),
            Err(_) => read_source(&root.join(MANIFEST_FILE))
                .ok()
                .and_then(|manifest| ModSummary::read(&manifest)),
        };
        let file_name = if path.is_dir() { path.file_name() } else { path.file_stem() };
        let id = match &summary {
            Some(summary) => summary.id.to_string(),
            None => file_name.unwrap_or_default().display().to_string(),
        };
        let state = match &files {
            Ok(_) => LoadState::Loaded,
            Err(error) => LoadState::LeftOut(error.clone()),
        };
        let modified = path.metadata().and_then(|metadata| metadata.modified()).ok();
        Self { path: path.to_owned(), id, summary, files: files.ok(), modified, state }
    }

    pub fn is_enabled(&self) -> bool {
        !matches!(self.state, LoadState::Disabled)
    }

    pub fn is_loaded(&self) -> bool {
        matches!(self.state, LoadState::Loaded)
    }

    /// Whether `id` is its id, or one of its earlier ones.
    pub fn answers_to(&self, id: &str) -> bool {
        self.id == id || self.summary.as_ref().is_some_and(|summary| summary.answers_to(id))
    }

    /// Its id, with its version if that is known.
    pub fn title(&self) -> String {
        match &self.summary {
            Some(summary) => format!("`{}` {}", self.id, summary.version),
            None => format!("`{}`", self.id),
        }
    }

    /// Why it is left out, if it is. Its files are named from the folder that it is in.
    pub fn reason_left_out(&self) -> Option<Diagnostic> {
        let LoadState::LeftOut(error) = &self.state else { return None };
        let problem = error.problems.first()?;
        let mut message = problem.with_place();
        if let Some(folder) = self.path.parent().filter(|folder| *folder != Path::new("")) {
            message = message.replace(&folder.join("").display().to_string(), "");
        }
        let reason = Diagnostic::warning(message);
        Some(if problem.hint_text().is_empty() { reason } else { reason.hint(problem.hint_text()) })
    }

    /// A warning that says which mod is left out and why, if this one is.
    pub fn left_out_warning(&self) -> Option<Diagnostic> {
        let reason = self.reason_left_out()?;
        let hint = match reason.hint_text() {
            "" => format!("`shiver mod disable {}` ends this warning", self.id),
            hint => hint.to_owned(),
        };
        let message = format!("{} is left out: {}", self.title(), reason.message());
        Some(Diagnostic::warning(message).hint(hint))
    }
}

/// Everything in `folder` that is meant to be a mod, in the order of the files' names.
pub(super) fn read_folder(folder: &Path) -> Result<Vec<StoredMod>> {
    let mut paths = entries(folder)?;
    paths.retain(|path| {
        let is_broken_link = !path.exists();
        path.is_dir()
            || is_broken_link
            || has_extension(path, &ZIP_EXTENSIONS)
            || has_extension(path, &UNREADABLE_EXTENSIONS)
    });
    Ok(map_on_two_threads(&paths, |path| {
        let mut stored = StoredMod::read(path);
        if disabled_marker(folder, &stored.id).exists() {
            stored.state = LoadState::Disabled;
        } else if let Some(ModFiles { code: Some(Code::Module(module)), .. }) = &stored.files {
            // Loading needs the hash, and has only one thread.
            module.hash();
        }
        stored
    }))
}

pub(super) fn pack_path(folder: &Path, id: &str) -> PathBuf {
    folder.join(format!("{id}.{PACK_EXTENSION}"))
}

pub(super) fn disabled_marker(folder: &Path, id: &str) -> PathBuf {
    folder.join(format!("{id}.{DISABLED_EXTENSION}"))
}

fn read_files(path: &Path) -> Result<ModFiles> {
    let refuse = |reason: &str, hint: &str| {
        let message = format!("{} is not a mod: {reason}", path.display());
        Err(Diagnostic::error(message).hint(hint).into())
    };
    if path.is_file() && has_extension(path, &UNREADABLE_EXTENSIONS) {
        return refuse("it is neither a folder nor a zip", "give each mod a folder of its own");
    }
    if path.is_symlink() && !path.exists() {
        return refuse("it is a link that leads nowhere", "fix the link, or delete it");
    }
    let files = read_mod(path);
    if files.is_err() && path.ends_with("__MACOSX") {
        return refuse("it has no mod.toml", "unzipping left it there, and you can delete it");
    }
    files
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let found = path.extension().unwrap_or_default();
    extensions.iter().any(|extension| found.eq_ignore_ascii_case(extension))
}
