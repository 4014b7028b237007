//! Builds a mod whenever its code is saved, and says when it is to be loaded again.

use super::build::build;
use super::language::CodeLanguage;
use super::stamp::{current_stamp, needs_building};
use super::watch_plan::WatchPlan;
use crate::diagnostic::Diagnostic;
use notify::{Config, ErrorKind, Event, RecommendedWatcher, Watcher};
use shiver_builder::Stamp;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

/// An editor saves in several steps, so a change counts once nothing has happened for this long.
const DEBOUNCE_TIME: Duration = Duration::from_millis(25);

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
    /// It watches until it is dropped.
    file_watcher: RecommendedWatcher,
    change_sender: Sender<()>,
    /// Receives a message for each change to a file that matters.
    changes: Receiver<()>,
    /// The stamp of each folder's code, if it has any, when it was last built.
    built_stamps: Vec<Option<Stamp>>,
}

impl ModWatcher {
    fn start(folders: &[PathBuf]) -> notify::Result<Self> {
        let (change_sender, changes) = channel();
        let file_watcher = watch_files(folders, &change_sender)?;
        let built_stamps = current_stamps(folders);
        Ok(Self { folders: folders.to_vec(), file_watcher, change_sender, changes, built_stamps })
    }

    fn run(mut self, on_change: impl Fn(Result<(), Diagnostic>) -> bool) {
        while self.changes.recv().is_ok() {
            while self.changes.recv_timeout(DEBOUNCE_TIME).is_ok() {}
            let built = self.renew_file_watcher().and_then(|()| self.build_changed_mods());
            let keep_watching = match built {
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

    /// The change may have replaced a folder or a link that was being watched.
    fn renew_file_watcher(&mut self) -> Result<(), Diagnostic> {
        self.file_watcher =
            watch_files(&self.folders, &self.change_sender).map_err(cannot_watch)?;
        Ok(())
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

/// Starts to send a message for each change to the files of `mods`, as they are laid out now.
fn watch_files(mods: &[PathBuf], sender: &Sender<()>) -> notify::Result<RecommendedWatcher> {
    let mods: Vec<PathBuf> = mods.iter().map(std::path::absolute).collect::<Result<_, _>>()?;
    let plan = WatchPlan::of(&mods);
    let handle_event = {
        let plan = plan.clone();
        let sender = sender.clone();
        move |event: notify::Result<Event>| {
            if event.is_ok_and(|event| plan.is_affected_by(&event)) {
                _ = sender.send(());
            }
        }
    };
    let config = Config::default().with_follow_symlinks(false);
    let mut watcher = RecommendedWatcher::new(handle_event, config)?;
    for (folder, mode) in plan.folders() {
        // A folder around a mod may be closed to the user, and any folder may have just gone.
        if let Err(error) = watcher.watch(folder, mode)
            && matches!(error.kind, ErrorKind::MaxFilesWatch)
        {
            return Err(error);
        }
    }
    // A folder or a link that came while the watches were being set up has sent no event.
    if WatchPlan::of(&mods) != plan {
        _ = sender.send(());
    }
    Ok(watcher)
}

fn current_stamps(folders: &[PathBuf]) -> Vec<Option<Stamp>> {
    let mut stamps = Vec::new();
    for folder in folders {
        let has_code = CodeLanguage::of(folder).is_some();
        stamps.push(if has_code { Some(current_stamp(folder)) } else { None });
    }
    stamps
}
