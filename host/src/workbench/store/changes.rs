//! Installs, removes, enables and disables mods, and refuses a change that would break the others.

use super::installed::{LoadState, StoredMod, disabled_marker, pack_path, read_folder};
use super::loading::{LoadedMods, load_with_installed};
use super::ownership::{Owner, is_own_marker, take_out_pack};
use super::transaction::{LockedFolder, Step, finish_interrupted_change};
use crate::content::{PackPurpose, identify};
use crate::diagnostic::{Diagnostic, Error, Result, suggest};
use crate::disk::{Home, author_of_pack, bundled_ids, is_bundled, unwritable, write_atomically};
use crate::workbench::pack::pack_files;
use std::path::PathBuf;

pub struct ModStore {
    folder: PathBuf,
}

/// What came of installing some mods.
pub struct Installation {
    pub ids: Vec<String>,
    /// The earlier ids of these mods that were installed, and no longer are.
    pub replaced_ids: Vec<String>,
    /// Those that stay switched off, as they were.
    pub disabled_ids: Vec<String>,
    /// The new places of the replaced packs that Shiver cannot be sure that it made.
    pub set_aside: Vec<PathBuf>,
    pub warnings: Vec<Diagnostic>,
}

/// What came of removing a mod.
pub struct Removal {
    /// The new place of its pack, if Shiver cannot be sure that it made that.
    pub set_aside: Option<PathBuf>,
    /// The other copies of the mod, which a person put in the folder.
    pub remaining: Vec<PathBuf>,
}

impl ModStore {
    pub fn of(home: &Home) -> Self {
        Self { folder: home.mods() }
    }

    /// What is in the folder. None of it has been loaded yet.
    pub fn installed(&self) -> Result<Vec<StoredMod>> {
        finish_interrupted_change(&self.folder)?;
        read_folder(&self.folder)
    }

    /// The same as [`installed`](Self::installed), except that a folder which cannot be read counts
    /// as one mod that is left out.
    pub fn installed_or_unreadable(&self) -> Vec<StoredMod> {
        self.installed().unwrap_or_else(|error| {
            vec![StoredMod { state: LoadState::LeftOut(error), ..StoredMod::read(&self.folder) }]
        })
    }

    /// The paths of the enabled mods, but for the one whose id is `except`.
    #[cfg(feature = "unstable")]
    pub fn enabled_paths_except(&self, except: &str) -> Result<Vec<PathBuf>> {
        let installed = self.installed()?.into_iter();
        let wanted = installed.filter(|stored| stored.is_enabled() && stored.id != except);
        Ok(wanted.map(|stored| stored.path).collect())
    }

    /// Installs or updates all the mods at `paths`, or none if they would not load with the others.
    pub fn install(&self, paths: &[PathBuf]) -> Result<Installation> {
        let new_mods = read_new_mods(paths)?;
        std::fs::create_dir_all(&self.folder)
            .map_err(|error| unwritable("make the folder", &self.folder, &error))?;
        let locked = LockedFolder::open(&self.folder)?;
        let before = read_folder(&self.folder)?;

        // The old copies that a person put there stay, and give way to the new ones when they load.
        let (replaced, mut after): (Vec<_>, Vec<_>) = before.iter().cloned().partition(|old| {
            new_mods.iter().any(|new| new.answers_to(&old.id))
                && Owner::of(old, &self.folder) != Owner::Person
        });
        for new in &new_mods {
            self.check_place_is_free(new, &replaced, &after)?;
            after.push(new.clone());
        }
        let loaded = load(after)?;
        let (kept, added) = loaded.installed.split_at(loaded.installed.len() - new_mods.len());
        added.iter().try_for_each(check_is_loaded)?;
        check_none_is_lost(&before, kept, |old| added.iter().any(|new| new.answers_to(&old.id)))?;

        let content = &loaded.library.content;
        let mut installation = Installation {
            ids: added.iter().map(|new| new.id.clone()).collect(),
            replaced_ids: Vec::new(),
            disabled_ids: Vec::new(),
            set_aside: Vec::new(),
            warnings: content.warnings.clone(),
        };
        let mut steps = Vec::new();
        for new in added {
            let id = new.id.clone();
            let was_disabled =
                before.iter().any(|old| new.answers_to(&old.id) && !old.is_enabled());
            if was_disabled || disabled_marker(&self.folder, &id).exists() {
                installation.disabled_ids.push(id.clone());
                steps.push(Step::Disable { id: id.clone() });
            }
            if let Some(files) = new.files.clone() {
                let pack = pack_files(&new.path, files, content, PackPurpose::Installing)?;
                steps.push(Step::Write { id, pack });
            }
        }
        for old in replaced.into_iter().filter(|old| !installation.ids.contains(&old.id)) {
            installation.replaced_ids.push(old.id.clone());
            steps.push(Step::Remove { id: old.id });
        }
        installation.set_aside = locked.change(&steps)?;
        Ok(installation)
    }

    pub fn remove(&self, id: &str) -> Result<Removal> {
        let _locked = LockedFolder::open(&self.folder)?;
        let before = read_folder(&self.folder)?;
        let first_copy = find_copy(&before, id)?;
        let mut after = before.clone();
        after.retain(|stored| stored.id != id || Owner::of(stored, &self.folder) == Owner::Person);
        if after.len() == before.len() {
            let message = format!(
                "Shiver did not make {}, so it will not delete it",
                first_copy.path.display()
            );
            let hint = format!("`shiver mod disable {id}` stops it loading, or move it yourself");
            return Err(Diagnostic::error(message).hint(hint).into());
        }
        let copies = after.iter().filter(|stored| stored.id == id);
        let remaining: Vec<PathBuf> = copies.map(|stored| stored.path.clone()).collect();
        check_none_is_lost(&before, &load(after)?.installed, |old| old.id == id)?;

        let set_aside = take_out_pack(&self.folder, id)?;
        if remaining.is_empty() && is_own_marker(&disabled_marker(&self.folder, id)) {
            self.remove_disabled_marker(id)?;
        }
        Ok(Removal { set_aside, remaining })
    }

    pub fn set_enabled(&self, id: &str, enabled: bool) -> Result<()> {
        let _locked = LockedFolder::open(&self.folder)?;
        let before = read_folder(&self.folder)?;
        find_copy(&before, id)?;
        let mut after = before.clone();
        for copy in after.iter_mut().filter(|stored| stored.id == id) {
            if enabled {
                *copy = StoredMod::read(&copy.path);
            } else {
                copy.state = LoadState::Disabled;
            }
        }

        let after = load(after)?.installed;
        let mut copies: Vec<&StoredMod> = after.iter().filter(|stored| stored.id == id).collect();
        if enabled && !copies.iter().any(|copy| copy.is_loaded()) {
            copies.iter().copied().try_for_each(check_is_loaded)?;
        }
        copies.retain(|copy| copy.is_loaded());
        check_none_is_lost(&before, &after, |old| {
            old.id == id || copies.iter().any(|copy| copy.answers_to(&old.id))
        })?;
        self.mark(id, enabled)
    }

    /// Switches a mod without asking whether the mods then load, which is how a switch is undone.
    pub fn mark(&self, id: &str, enabled: bool) -> Result<()> {
        let marker = disabled_marker(&self.folder, id);
        match (enabled, marker.exists()) {
            (true, true) => self.remove_disabled_marker(id),
            (false, false) => Ok(write_atomically(&marker, b"")?),
            (true, false) | (false, true) => Ok(()),
        }
    }

    fn remove_disabled_marker(&self, id: &str) -> Result<()> {
        let marker = disabled_marker(&self.folder, id);
        if !is_own_marker(&marker) {
            let message = format!("{} switches `{id}` off, and is not Shiver's", marker.display());
            return Err(Diagnostic::error(message).hint("rename it, or move it").into());
        }
        Ok(std::fs::remove_file(&marker)
            .map_err(|error| Diagnostic::io("remove", &marker, &error))?)
    }

    /// Fails if the pack of `new` would take the place of a file that it does not replace, on this
    /// system or on one that ignores case, or if a copy that stays would load instead of it.
    fn check_place_is_free(
        &self,
        new: &StoredMod,
        replaced: &[StoredMod],
        kept: &[StoredMod],
    ) -> Result<(), Diagnostic> {
        let id = &new.id;
        for other_id in kept.iter().map(|stored| &*stored.id).chain(bundled_ids()) {
            if other_id != id && other_id.eq_ignore_ascii_case(id) {
                let message = format!("the ids `{id}` and `{other_id}` differ only in case");
                let hint = "on macOS and Windows they would share one file, so change one of them";
                return Err(Diagnostic::error(message).hint(hint));
            }
        }

        let destination = pack_path(&self.folder, id);
        let is_replaced = |old: &StoredMod| {
            old.id.eq_ignore_ascii_case(id) && author_of_pack(&old.path).is_some()
        };
        if destination.symlink_metadata().is_ok() && !replaced.iter().any(is_replaced) {
            let message = format!(
                "{} is there, and Shiver did not install it as `{id}`",
                destination.display()
            );
            return Err(Diagnostic::error(message).hint("rename it, or move it"));
        }

        let version =
            |stored: &StoredMod| stored.summary.as_ref().map(|about| about.version.clone());
        if let Some(copy) = kept.iter().find(|old| old.id == *id && version(old) >= version(new)) {
            let message = format!("{} is already there as {}", copy.title(), copy.path.display());
            return Err(
                Diagnostic::error(message).hint("move that away, or install a newer version")
            );
        }
        Ok(())
    }
}

fn load(installed: Vec<StoredMod>) -> Result<LoadedMods> {
    load_with_installed(installed, &[], Home::find_cache().as_deref())
}

/// Reads the mods at `paths`, whose manifests must be sound and whose ids must all differ.
fn read_new_mods(paths: &[PathBuf]) -> Result<Vec<StoredMod>> {
    let mut new_mods: Vec<StoredMod> = Vec::new();
    for path in paths {
        let new = StoredMod::read(path);
        if let LoadState::LeftOut(error) = new.state {
            return Err(error);
        }
        new.files.as_ref().map(identify).transpose()?;
        if let Some(other) = new_mods.iter().find(|other| other.id == new.id) {
            let paths = format!("{} and {}", other.path.display(), path.display());
            let problem = Diagnostic::error(format!("{paths} are both `{}`", new.id));
            return Err(problem.hint("name only one of them").into());
        }
        new_mods.push(new);
    }
    Ok(new_mods)
}

fn find_copy<'a>(installed: &'a [StoredMod], id: &str) -> Result<&'a StoredMod, Diagnostic> {
    installed.iter().find(|stored| stored.id == id).ok_or_else(|| {
        let hint = match installed.iter().find(|stored| stored.answers_to(id)) {
            Some(renamed) => format!("it is now called `{}`", renamed.id),
            None if is_bundled(id) => "it comes with Shiver, and is always there".into(),
            None => suggest(id, installed.iter().map(|stored| &*stored.id)),
        };
        Diagnostic::error(format!("no mod `{id}` is installed")).hint(hint)
    })
}

fn check_is_loaded(stored: &StoredMod) -> Result<()> {
    let LoadState::LeftOut(error) = &stored.state else { return Ok(()) };
    Err(with_headline(refusal(stored, "would not load"), error))
}

/// Fails if a mod that loads among `before` is left out of `after`, unless that `is_intended`.
fn check_none_is_lost(
    before: &[StoredMod],
    after: &[StoredMod],
    is_intended: impl Fn(&StoredMod) -> bool,
) -> Result<()> {
    let is_lost = |stored: &&StoredMod| {
        let has_loaded_copy = after.iter().any(|copy| copy.id == stored.id && copy.is_loaded());
        stored.is_enabled() && !has_loaded_copy && !is_intended(stored)
    };
    let lost: Vec<&StoredMod> = after.iter().filter(is_lost).collect();
    if lost.is_empty() {
        return Ok(());
    }
    let before = load(before.to_vec())?.installed;
    for stored in lost {
        let was_loaded = before.iter().any(|old| old.path == stored.path && old.is_loaded());
        if was_loaded && let LoadState::LeftOut(error) = &stored.state {
            let hint = format!("disable `{}` first, or upgrade it in the same step", stored.id);
            return Err(with_headline(refusal(stored, "would no longer load").hint(hint), error));
        }
    }
    Ok(())
}

fn refusal(stored: &StoredMod, consequence: &str) -> Diagnostic {
    Diagnostic::error(format!("nothing is changed, since {} {consequence}", stored.title()))
}

fn with_headline(headline: Diagnostic, cause: &Error) -> Error {
    Error { problems: [&[headline], &cause.problems[..]].concat() }
}
