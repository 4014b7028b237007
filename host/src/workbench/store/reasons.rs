//! The reasons for leaving out an installed mod that the manifests alone can show.

use super::installed::StoredMod;
use crate::content::{ModRange, ModSummary};
use crate::diagnostic::{Diagnostic, Error};
use std::collections::BTreeMap;

/// What is wrong with some of the installed mods, each of which is known by its index.
pub type ErrorsByMod = BTreeMap<usize, Error>;

pub struct Choice {
    pub chosen: Vec<usize>,
    pub superseded: ErrorsByMod,
}

/// Chooses among the `candidates` of `installed` the newest copy of each mod, and of a mod that has
/// been renamed only the later one.
pub fn choose_copies(installed: &[StoredMod], mut candidates: Vec<usize>) -> Choice {
    candidates.sort_by_key(|&index| installed[index].summary.as_ref().map(|about| &about.version));
    let mut superseded = ErrorsByMod::new();
    for (position, &index) in candidates.iter().enumerate() {
        for (other_position, other) in candidates.iter().enumerate().rev() {
            let is_later = other_position > position;
            if let Some(problem) = superseded_by(&installed[index], &installed[*other], is_later)
                && !superseded.contains_key(other)
            {
                superseded.insert(index, problem.into());
                break;
            }
        }
    }
    candidates.retain(|index| !superseded.contains_key(index));
    Choice { chosen: candidates, superseded }
}

/// Why `stored` gives way to `other`, if it does. They are two copies of one mod, or `other` is what
/// it has been renamed to. `is_later` says whether `other` comes later in the order of versions.
fn superseded_by(stored: &StoredMod, other: &StoredMod, is_later: bool) -> Option<Diagnostic> {
    let (own, others) = (stored.summary.as_ref()?, other.summary.as_ref()?);
    let message = if own.id != others.id && others.answers_to(&own.id) {
        format!("it is now called {}", other.title())
    } else if own.id == others.id && is_later {
        let place = other.path.file_name().unwrap_or_default().display();
        let relation = if others.version > own.version { "newer" } else { "the same version" };
        format!("{} in {place} is {relation}", others.version)
    } else {
        return None;
    };
    let place = stored.path.file_name().unwrap_or_default().display();
    Some(Diagnostic::error(message).hint(format!("{place} can go from the mods folder")))
}

/// The problem of the mod `summary`, whose `need` is not among the mods that are to load.
pub fn unmet_need(summary: &ModSummary, need: &ModRange, installed: &[StoredMod]) -> Diagnostic {
    let needed = installed.iter().find(|stored| stored.answers_to(&need.id));
    let (state, hint) = match needed {
        None => ("not installed", format!("install `{}` too", need.id)),
        Some(stored) if stored.is_enabled() => ("left out", format!("fix `{}` first", stored.id)),
        Some(stored) => ("switched off", format!("run `shiver mod enable {}`", stored.id)),
    };
    let message =
        format!("`{}` needs `{}` {}, which is {state}", summary.id, need.id, need.versions);
    Diagnostic::error(message).hint(hint)
}
