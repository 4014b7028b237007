//! Builds a mod whenever its code is saved, and says when it is to be loaded again.

use super::{Code, build, needs_building, stamp};
use crate::diagnostic::Diagnostic;
use notify::{EventKind, RecursiveMode, Watcher};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// An editor saves in several steps, so a change counts once nothing has happened for this long.
const SETTLING: Duration = Duration::from_millis(25);

/// Watches `folders` until `tell` returns false. That is given an error if a build failed, and
/// otherwise the word to load again.
pub fn watch(
    folders: &[PathBuf],
    tell: impl Fn(Result<(), Diagnostic>) -> bool + Send + 'static,
) -> Result<(), Diagnostic> {
    let failed = |error: &dyn std::fmt::Display| {
        Diagnostic::error(format!("cannot watch the mods' files: {error}"))
    };
    let (sender, events) = std::sync::mpsc::channel();
    let on_event = move |event: notify::Result<notify::Event>| {
        if event.is_ok_and(|it| {
            !matches!(it.kind, EventKind::Access(_)) && it.paths.iter().any(|path| matters(path))
        }) {
            _ = sender.send(());
        }
    };
    let (mut watcher, folders) =
        (notify::recommended_watcher(on_event).map_err(|it| failed(&it))?, folders.to_vec());
    for folder in &folders {
        watcher.watch(folder, RecursiveMode::NonRecursive).map_err(|it| failed(&it))?;
    }
    // These may not be there yet, so they are looked for again after each change.
    let mut watch_inside = move |folder: &Path| {
        ["data", "code", "theme"].iter().for_each(|name| {
            _ = watcher.watch(folder.join(name).as_path(), RecursiveMode::Recursive)
        });
    };
    folders.iter().for_each(|folder| watch_inside(folder));
    let stamps = |folders: &[PathBuf]| {
        folders.iter().map(|it| Code::of(it).map(|_| stamp::stamp(it))).collect::<Vec<_>>()
    };
    let mut built = stamps(&folders);
    let work = move || {
        while events.recv().is_ok() {
            while events.recv_timeout(SETTLING).is_ok() {}
            folders.iter().for_each(|folder| watch_inside(folder));
            let now = stamps(&folders);
            let changed = folders
                .iter()
                .zip(now.iter().zip(&built))
                .filter(|(it, (now, was))| now != was || needs_building(it));
            let changed: Vec<&PathBuf> = changed.map(|(folder, _)| folder).collect();
            let result = changed.iter().try_for_each(|folder| build(folder, false));
            // A new module is a change of its own, and is loaded for that.
            let is_coming = result.is_ok() && !changed.is_empty();
            built = if result.is_ok() { now } else { built };
            if !is_coming && !tell(result) {
                return;
            }
        }
    };
    std::thread::Builder::new().spawn(work).map(drop).map_err(|it| failed(&it))
}

fn matters(path: &Path) -> bool {
    let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    let is_built = path.to_string_lossy().replace('\\', "/").contains("/code/target/");
    let kinds = ["toml", "wasm", "rs", "c", "h", crate::content::EXTENSION];
    !is_hidden
        && !is_built
        && (path.ends_with("data")
            || path.ends_with("theme")
            || path.parent().is_some_and(|it| it.ends_with("theme"))
            || path.extension().is_some_and(|it| kinds.iter().any(|kind| it == *kind)))
}
