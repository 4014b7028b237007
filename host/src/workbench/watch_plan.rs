//! Works out which folders to watch for some mods, and which changes in them matter.
//!
//! The system watches a file or a folder and not its name, so a watch ends when that is replaced,
//! and does not see through a link. So each name is watched from the folder that holds it, each
//! link is followed here, and a new plan is made after every change.

use super::source_list::is_build_folder;
use super::stamp::recorded_sources;
use notify::event::ModifyKind;
use notify::{Event, EventKind, RecursiveMode};
use shiver_builder::visible_entries;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// Every path in a plan is absolute, and leads through no link.
#[derive(Clone, Default, PartialEq)]
pub(super) struct WatchPlan {
    /// Any change to one of these files, folders or links matters. They need not exist.
    names: BTreeSet<PathBuf>,
    /// The folders whose contents matter, at any depth.
    trees: BTreeMap<PathBuf, Contents>,
}

#[derive(Clone, Copy, PartialEq)]
enum Contents {
    /// The files that have this extension.
    Files(&'static str),
    Code,
    Theme,
}

impl WatchPlan {
    /// Each of `mods` is the absolute path of a folder, a pack or a zip.
    pub fn of(mods: &[PathBuf]) -> Self {
        let mut plan = Self::default();
        for path in mods {
            plan.add_name(path);
            if !path.is_dir() {
                continue;
            }
            plan.add_name(&path.join("mod.toml"));
            plan.add_name(&path.join("mod.wasm"));
            plan.add_tree(&path.join("data"), Contents::Files("toml"));
            plan.add_tree(&path.join("scripts"), Contents::Files("lua"));
            plan.add_tree(&path.join("code"), Contents::Code);
            plan.add_tree(&path.join("theme"), Contents::Theme);
            for source in recorded_sources(path).paths(path) {
                // Shiver writes the files under `.shiver` itself.
                if source.starts_with(path.join(".shiver")) {
                    continue;
                }
                plan.add_tree(&source, Contents::Code);
            }
        }
        plan
    }

    /// The folders to watch, and how deep.
    pub fn folders(&self) -> BTreeMap<&Path, RecursiveMode> {
        let mut folders = BTreeMap::new();
        for name in &self.names {
            let parent = name.parent().unwrap_or(name);
            if !self.is_in_tree(parent) {
                folders.insert(parent, RecursiveMode::NonRecursive);
            }
        }
        for tree in self.trees.keys() {
            if !tree.parent().is_some_and(|parent| self.is_in_tree(parent)) {
                folders.insert(tree, RecursiveMode::Recursive);
            }
        }
        folders
    }

    pub fn is_affected_by(&self, event: &Event) -> bool {
        let is_renaming = matches!(event.kind, EventKind::Modify(ModifyKind::Name(_)));
        match event.kind {
            _ if event.need_rescan() => true,
            EventKind::Access(_) => false,
            // Some systems say that a folder is modified whenever anything in it is.
            EventKind::Modify(_) if !is_renaming => {
                event.paths.iter().any(|path| self.includes(path) && !path.is_dir())
            }
            _ => event.paths.iter().any(|path| self.includes(path)),
        }
    }

    fn includes(&self, path: &Path) -> bool {
        if self.names.iter().any(|name| name.starts_with(path)) {
            return true;
        }
        for (tree, contents) in &self.trees {
            if let Ok(inner_path) = path.strip_prefix(tree)
                && !inner_path.iter().any(|name| is_scratch_name(&name.to_string_lossy()))
                && contents.includes(inner_path, path)
            {
                return true;
            }
        }
        false
    }

    fn is_in_tree(&self, path: &Path) -> bool {
        path.ancestors().any(|ancestor| self.trees.contains_key(ancestor))
    }

    /// Adds `path`, each link on the way to it, and the first folder on that way that is missing.
    fn add_name(&mut self, path: &Path) {
        for step in path.ancestors() {
            if step != path && step.exists() && !step.is_symlink() {
                continue;
            }
            let (Some(parent), Some(name)) = (step.parent(), step.file_name()) else { continue };
            let Ok(real_parent) = parent.canonicalize() else { continue };
            let is_new = self.names.insert(real_parent.join(name));
            if is_new && let Ok(target) = step.read_link() {
                self.add_name(&real_parent.join(target));
            }
        }
    }

    /// Adds `path`, and all that it holds if it is a folder.
    fn add_tree(&mut self, path: &Path, contents: Contents) {
        self.add_name(path);
        if let Ok(folder) = path.canonicalize()
            && folder.is_dir()
            && !self.is_in_tree(&folder)
        {
            self.trees.insert(folder.clone(), contents);
            self.add_links_under(&folder, contents);
        }
    }

    fn add_links_under(&mut self, folder: &Path, contents: Contents) {
        for entry in visible_entries(folder) {
            if is_build_folder(&entry) {
                continue;
            }
            if entry.is_symlink() {
                self.add_tree(&entry, contents);
            } else if entry.is_dir() {
                self.add_links_under(&entry, contents);
            }
        }
    }
}

impl Contents {
    /// Whether `path` is part of such contents. `inner_path` is its path inside their folder.
    fn includes(self, inner_path: &Path, path: &Path) -> bool {
        match self {
            Self::Files(extension) => {
                let has_extension =
                    path.extension().is_some_and(|end| end.eq_ignore_ascii_case(extension));
                // What is no file may be a folder of them, or may have been one.
                has_extension || !path.is_file()
            }
            Self::Code => !inner_path.starts_with("target"),
            Self::Theme => true,
        }
    }
}

/// Editors and other tools keep their own files under names like these.
fn is_scratch_name(name: &str) -> bool {
    name.starts_with(['.', '#']) || name.ends_with('~')
}
