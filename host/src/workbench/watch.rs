//! Builds a mod whenever its code is saved, and says when it is to be loaded again.

use super::build::build;
use super::language::CodeLanguage;
use super::stamp::{current_stamp, needs_building};
use crate::content::PACK_EXTENSION;
use crate::diagnostic::Diagnostic;
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use shiver_builder::Stamp;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

/// An editor saves in several steps, so a change counts once nothing has happened for this long.
const DEBOUNCE_TIME: Duration = Duration::from_millis(25);
const WATCHED_SUBFOLDERS: [&str; 3] = ["data", "code", "theme"];
const WATCHED_EXTENSIONS: [&str; 6] = ["toml", "wasm", "rs", "c", "h", PACK_EXTENSION];

/// Watches `folders` on another thread, until `on_change` returns false. That is called with an
/// error when a build has failed, and with `Ok` when the mods are to be loaded again.
pub fn watch(
    folders: &[PathBuf],
    on_change: impl Fn(Result<(), Diagnostic>) -> bool + Send + 'static,
) -> Result<(), Diagnostic> {
    let watcher = ModWatcher::start(folders).map_err(cannot_watch)?;
    std::thread::Builder::new().spawn(move || watcher.run(on_change)).map_err(cannot_watch)?;
    Ok(())
}

fn cannot_watch(error: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("cannot watch the mods' files: {error}"))
}

struct ModWatcher {
    folders: Vec<PathBuf>,
    file_watcher: RecommendedWatcher,
    /// Receives a message for each change to a file that matters.
    changes: Receiver<()>,
    /// The stamp of each folder's code, if it has any, when it was last built.
    built_stamps: Vec<Option<Stamp>>,
}

impl ModWatcher {
    fn start(folders: &[PathBuf]) -> notify::Result<Self> {
        let (sender, changes) = channel();
        let mut file_watcher =
            notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
                if event.is_ok_and(|event| is_relevant_change(&event)) {
                    _ = sender.send(());
                }
            })?;
        for folder in folders {
            file_watcher.watch(folder, RecursiveMode::NonRecursive)?;
        }
        watch_subfolders(&mut file_watcher, folders);
        let built_stamps = current_stamps(folders);
        Ok(Self { folders: folders.to_vec(), file_watcher, changes, built_stamps })
    }

    fn run(mut self, on_change: impl Fn(Result<(), Diagnostic>) -> bool) {
        while self.changes.recv().is_ok() {
            while self.changes.recv_timeout(DEBOUNCE_TIME).is_ok() {}
            watch_subfolders(&mut self.file_watcher, &self.folders);
            let keep_watching = match self.build_changed_mods() {
                Ok(0) => on_change(Ok(())),
                // A new module is a change of its own, and is loaded when that is noticed.
                Ok(_) => true,
                Err(error) => on_change(Err(error)),
            };
            if !keep_watching {
                return;
            }
        }
    }

    /// Returns how many mods were built.
    fn build_changed_mods(&mut self) -> Result<usize, Diagnostic> {
        let stamps = current_stamps(&self.folders);
        let mut changed = Vec::new();
        for (index, folder) in self.folders.iter().enumerate() {
            if stamps[index] != self.built_stamps[index] || needs_building(folder) {
                changed.push(folder);
            }
        }
        for folder in &changed {
            build(folder, false)?;
        }
        self.built_stamps = stamps;
        Ok(changed.len())
    }
}

/// A subfolder may not be there yet, so a failure is ignored and this is repeated after each
/// change.
fn watch_subfolders(file_watcher: &mut RecommendedWatcher, folders: &[PathBuf]) {
    for folder in folders {
        for name in WATCHED_SUBFOLDERS {
            _ = file_watcher.watch(folder.join(name).as_path(), RecursiveMode::Recursive);
        }
    }
}

fn current_stamps(folders: &[PathBuf]) -> Vec<Option<Stamp>> {
    let mut stamps = Vec::new();
    for folder in folders {
        let has_code = CodeLanguage::of(folder).is_some();
        stamps.push(if has_code { Some(current_stamp(folder)) } else { None });
    }
    stamps
}

fn is_relevant_change(event: &notify::Event) -> bool {
    let is_access = matches!(event.kind, EventKind::Access(_));
    !is_access && event.paths.iter().any(|path| is_part_of_mod(path))
}

fn is_part_of_mod(path: &Path) -> bool {
    let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    let is_build_output = path.to_string_lossy().replace('\\', "/").contains("/code/target/");
    if is_hidden || is_build_output {
        return false;
    }
    let is_content_folder = path.ends_with("data") || path.ends_with("theme");
    let is_theme_file = path.parent().is_some_and(|parent| parent.ends_with("theme"));
    let extension = path.extension().unwrap_or_default();
    is_content_folder || is_theme_file || WATCHED_EXTENSIONS.iter().any(|known| extension == *known)
}
