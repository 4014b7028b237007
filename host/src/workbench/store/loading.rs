//! Loads the installed mods, and leaves out those that would stop the game.
//!
//! All of them are tried together first, so sound mods cost one load. After a failure, mods are left
//! out until the rest load. Then each is tried again, since it may have been blamed for another.

use super::dependencies::needed_by;
use super::installed::{LoadState, StoredMod};
use super::reasons::{Choice, ErrorsByMod, choose_copies, unmet_need};
use crate::content::{ModFiles, ModRange, ModSummary, check_alone};
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::disk::{bundled_mods, is_bundled, read_mod};
use crate::game::Library;
use crate::loader::library_from_files;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

pub struct LoadedMods {
    pub library: Library,
    /// Each of these says what became of it.
    pub installed: Vec<StoredMod>,
}

/// Loads the bundled mods, as many of `installed` as will load, and those at `named`. It fails only
/// if the named mods cannot be loaded. `cache` is the folder for compiled code.
pub fn load_with_installed(
    installed: Vec<StoredMod>,
    named: &[PathBuf],
    cache: Option<&Path>,
) -> Result<LoadedMods> {
    load_those_that_pass(installed, named, cache, &|_| Ok(()))
}

/// Something more that the mods must be able to do together, once they have loaded.
pub type LibraryCheck<'a> = &'a dyn Fn(&Library) -> Result<()>;

/// Loads like [`load_with_installed`], and also leaves out the installed mods that make `check` fail.
pub fn load_those_that_pass(
    mut installed: Vec<StoredMod>,
    named: &[PathBuf],
    cache: Option<&Path>,
    check: LibraryCheck,
) -> Result<LoadedMods> {
    let named_files = named.iter().map(|path| read_mod(path)).collect::<Result<Vec<_>>>()?;
    if installed.is_empty() {
        let library = library_from_files([bundled_mods(), named_files].concat(), cache)?;
        return Ok(LoadedMods { library, installed });
    }
    let named: Vec<_> = named_files.iter().filter_map(ModFiles::summary).collect();
    give_way_to_named(&mut installed, &named);

    let rejected = BTreeMap::new();
    let mut search = Search { installed: &installed, named, named_files, cache, check, rejected };
    let first_library = search.leave_out_until_it_loads()?;
    let library = search.try_rejected_again().unwrap_or(first_library);

    for (index, error) in search.into_left_out() {
        installed[index].state = LoadState::LeftOut(error);
    }
    Ok(LoadedMods { library, installed })
}

fn give_way_to_named(installed: &mut [StoredMod], named: &[ModSummary]) {
    for stored in installed.iter_mut().filter(|stored| stored.is_enabled()) {
        let Some(other) = named.iter().find(|other| other.answers_to(&stored.id)) else { continue };
        stored.state = if *other.id == *stored.id {
            LoadState::Overridden
        } else {
            let problem = Diagnostic::error(format!("it is now called `{}`", other.id));
            LoadState::LeftOut(problem.into())
        };
    }
}

/// The search for the installed mods that load together. Each is known by its index.
struct Search<'a> {
    installed: &'a [StoredMod],
    named: Vec<ModSummary>,
    named_files: Vec<ModFiles>,
    cache: Option<&'a Path>,
    check: LibraryCheck<'a>,
    rejected: BTreeMap<usize, Rejection>,
}

struct Rejection {
    error: Error,
    evidence: Evidence,
}

/// What there is against a mod, from the least to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    /// A need of it was not met, or something failed that points to no mod.
    Indirect,
    /// Loading failed in its files, though another mod may have caused that.
    Located,
    /// It has a mistake whatever it is loaded with.
    Certain,
}

impl Search<'_> {
    fn leave_out_until_it_loads(&mut self) -> Result<Library> {
        let mut unexplained = None;
        let mut is_first_failure = true;
        loop {
            let unmet_needs = self.unmet_needs();
            let error = match unmet_needs.first_key_value() {
                Some((_, error)) => error.clone(),
                None => match self.load() {
                    Ok(library) => return Ok(library),
                    Err(error) => error,
                },
            };
            if std::mem::take(&mut is_first_failure) && self.reject_mistaken() {
                continue;
            }
            if self.reject(unmet_needs, Evidence::Indirect) {
                continue;
            }
            if self.reject(self.blame(&error), Evidence::Located) {
                continue;
            }
            // The problem is in a named or a bundled mod, but an installed one may have caused it.
            let first_error = unexplained.get_or_insert_with(|| self.with_missing_needs(&error));
            if !self.reject(self.suspect_all_unneeded(&error), Evidence::Indirect) {
                return Err(first_error.clone());
            }
        }
    }

    /// Returns the library with those that can come back, if any can.
    fn try_rejected_again(&mut self) -> Option<Library> {
        // Taking back the only one would repeat the load that failed.
        if self.suspects().len() < 2 {
            return None;
        }
        let mut library = None;
        loop {
            let count_before = self.rejected.len();
            for index in self.suspects() {
                library = self.try_again(index).or(library);
            }
            if self.rejected.len() == count_before {
                return library;
            }
        }
    }

    /// The rejected mods that may be sound, with the likeliest first.
    fn suspects(&self) -> Vec<usize> {
        let mut suspects: Vec<usize> = self.rejected.keys().copied().collect();
        suspects.retain(|index| self.rejected[index].evidence != Evidence::Certain);
        suspects.sort_by_key(|index| self.rejected[index].evidence);
        suspects
    }

    fn try_again(&mut self, index: usize) -> Option<Library> {
        let mut rejection = self.rejected.remove(&index)?;
        match self.unmet_needs().pop_first() {
            Some((_, error)) if rejection.evidence == Evidence::Indirect => rejection.error = error,
            Some(_) => {}
            None => match self.load() {
                Ok(library) => return Some(library),
                Err(error) => rejection.error = error,
            },
        }
        self.rejected.insert(index, rejection);
        None
    }

    /// Rejects the mods that have `errors`, and returns whether there is any.
    fn reject(&mut self, errors: ErrorsByMod, evidence: Evidence) -> bool {
        let has_any = !errors.is_empty();
        for (index, error) in errors {
            self.rejected.insert(index, Rejection { error, evidence });
        }
        has_any
    }

    /// Rejects each mod that has a mistake of its own, and returns whether there is any.
    fn reject_mistaken(&mut self) -> bool {
        let mut errors = ErrorsByMod::new();
        for (index, stored) in self.installed.iter().enumerate() {
            if stored.is_loaded()
                && let Some(Err(error)) = stored.files.as_ref().map(check_alone)
            {
                errors.insert(index, error);
            }
        }
        self.reject(errors, Evidence::Certain)
    }

    fn into_left_out(self) -> ErrorsByMod {
        let mut left_out = self.choose().superseded;
        for (index, rejection) in self.rejected {
            left_out.insert(index, rejection.error);
        }
        left_out
    }

    fn choose(&self) -> Choice {
        let mut candidates: Vec<usize> = (0..self.installed.len()).collect();
        candidates.retain(|index| {
            self.installed[*index].is_loaded() && !self.rejected.contains_key(index)
        });
        choose_copies(self.installed, candidates)
    }

    fn summary(&self, index: usize) -> Option<&ModSummary> {
        self.installed[index].summary.as_ref()
    }

    fn load(&self) -> Result<Library> {
        let mut files = bundled_mods();
        for index in self.choose().chosen {
            files.extend(self.installed[index].files.clone());
        }
        files.extend_from_slice(&self.named_files);
        let library = library_from_files(files, self.cache)?;
        (self.check)(&library)?;
        Ok(library)
    }

    /// The chosen mods that need one which would not be loaded.
    fn unmet_needs(&self) -> ErrorsByMod {
        let chosen = self.choose().chosen;
        let mut present_ids = BTreeSet::new();
        for summary in chosen.iter().filter_map(|&index| self.summary(index)).chain(&self.named) {
            present_ids.insert(&summary.id);
            present_ids.extend(&summary.was);
        }
        let is_unmet = |need: &&ModRange| !present_ids.contains(&need.id) && !is_bundled(&need.id);
        let mut errors = ErrorsByMod::new();
        for index in chosen {
            if let Some(summary) = self.summary(index)
                && let Some(need) = summary.needs.iter().find(is_unmet)
            {
                errors.insert(index, unmet_need(summary, need, self.installed).into());
            }
        }
        errors
    }

    /// The chosen mods in whose files `error` has problems, each with its own.
    fn blame(&self, error: &Error) -> ErrorsByMod {
        let mut errors = ErrorsByMod::new();
        for index in self.choose().chosen {
            if let Some(files) = &self.installed[index].files
                && let Err(own_error) = Error::check(files.own_problems(error))
            {
                errors.insert(index, own_error);
            }
        }
        errors
    }

    /// The chosen mods that the named ones can do without, each with all of `error`.
    fn suspect_all_unneeded(&self, error: &Error) -> ErrorsByMod {
        let needed = needed_by(&self.named, self.installed);
        let unneeded = self.choose().chosen.into_iter().filter(|index| !needed.contains(index));
        unneeded.map(|index| (index, error.clone())).collect()
    }

    /// `error`, and why any installed mod that the named ones need is not there.
    fn with_missing_needs(&self, error: &Error) -> Error {
        let mut error = error.clone();
        for index in needed_by(&self.named, self.installed) {
            let mut stored = self.installed[index].clone();
            if let Some(rejection) = self.rejected.get(&index) {
                stored.state = LoadState::LeftOut(rejection.error.clone());
            }
            error.problems.extend(stored.left_out_warning());
            if !stored.is_enabled() {
                let warning = Diagnostic::warning(format!("`{}` is switched off", stored.id));
                error.problems.push(warning.hint(format!("run `shiver mod enable {}`", stored.id)));
            }
        }
        error
    }
}
