//! Finds all that is wrong with a mod: from its sources, from loading it, and from a short trial.

use super::dead_ends::find_dead_ends;
use super::print_macros::find_print_macros;
use super::script_checks::check_scripts;
use super::stamp::stale_module_warning;
use super::trial::run_trials;
use super::unused_data::find_unused_data;
use crate::content::{self, ModFiles, identify};
use crate::diagnostic::{Diagnostic, Result};
use crate::disk::{read_mod, read_with_bundled};
use crate::game::Library;
use crate::loader::load_library;
use std::path::{Path, PathBuf};

/// The problems of the mod at `path` when it is loaded with `others`, and notes on what may be
/// intended. It fails only if that is no mod at all.
pub fn check(path: &Path, others: &[PathBuf], cache: Option<&Path>) -> Result<Vec<Diagnostic>> {
    let files = read_mod(path)?;
    let mut problems = Vec::new();
    if let Some(warning) = stale_module_warning(path) {
        problems.push(warning);
    }
    problems.extend(find_print_macros(path));
    problems.extend(files.scripts().map(check_scripts).unwrap_or_default());

    let mut paths = others.to_vec();
    paths.push(path.to_owned());
    let library = match load_library(&paths, cache) {
        Ok(library) => library,
        Err(error) => return Ok([error.problems, problems].concat()),
    };
    let mod_id = identify(&files)?.id;
    let content = &library.content;
    problems.extend(content.warnings.iter().cloned());
    for (id, _) in content.defs.encounters.iter() {
        if *id.owner() == *mod_id
            && let Some(node) = content.written.get("encounter", id)
        {
            problems.extend(find_dead_ends(id, node, &content.defs));
        }
    }
    problems.extend(find_unused_data(&without_unnamed_extras(&library, &paths), &mod_id, path));
    problems.extend(run_trials(&library, &mod_id));
    Ok(problems)
}

/// `library` without the extras that no file at `paths` names. A mod is not at fault for clashing with
/// a game that it has never heard of.
fn without_unnamed_extras(library: &Library, paths: &[PathBuf]) -> Library {
    let all = read_with_bundled(paths).unwrap_or_default();
    let (extras, mut kept): (Vec<ModFiles>, Vec<ModFiles>) =
        all.into_iter().partition(|files| files.is_extra);
    for extra in extras {
        let Ok(identity) = identify(&extra) else { continue };
        let names_it =
            |files: &ModFiles| files.sources().any(|source| source.text.contains(&*identity.id));
        if kept.iter().any(names_it) {
            // It goes first, so that a mod with the same id still replaces it.
            kept.insert(0, extra);
        }
    }
    match content::load(kept) {
        Ok(content) => Library { content, ..library.clone() },
        Err(_) => library.clone(),
    }
}
