//! Finds what a mod's scripts say that has no effect.

use crate::content::{MAIN_SCRIPT, SCRIPTS_FOLDER, Scripts};
use crate::diagnostic::{Diagnostic, Location, Source};
use std::sync::Arc;

/// A warning for each script that nothing requires, and each test of a kind that is never true.
pub(super) fn check_scripts(scripts: &Scripts) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for (path, source) in scripts {
        if path != MAIN_SCRIPT {
            warnings.extend(unrequired_warning(path, source, scripts));
        }
        warnings.extend(bare_kind_warnings(source));
    }
    warnings
}

/// A script counts as required if any other has its last name in quotes or after a dot, since a name
/// can be put together from pieces.
fn unrequired_warning(path: &str, source: &Arc<Source>, scripts: &Scripts) -> Option<Diagnostic> {
    let name = path
        .strip_prefix(SCRIPTS_FOLDER)?
        .strip_prefix('/')?
        .strip_suffix(".lua")?
        .replace('/', ".");
    let last_name = name.rsplit('.').next()?;
    let is_named_in = |text: &str| {
        text.match_indices(last_name).any(|(start, _)| {
            text[..start].ends_with(['"', '\'', '.', '/'])
                && text[start + last_name.len()..].starts_with(['"', '\''])
        })
    };
    if scripts.iter().any(|(other, source)| other != path && is_named_in(&source.text)) {
        return None;
    }
    let start = Location { source: source.clone(), span: 0..source.text.len() };
    let warning = Diagnostic::warning("nothing requires this script, so it never runs").at(&start);
    Some(warning.hint(format!("add `require({name:?})` to {MAIN_SCRIPT}")))
}

/// A kind always has its mod's id before it, so `actor.kind == "wolf"` is never true.
fn bare_kind_warnings(source: &Arc<Source>) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for comparison in [".kind == ", ".kind ~= "] {
        for (start, _) in source.text.match_indices(comparison) {
            let rest = &source.text[start + comparison.len()..];
            let name =
                rest.strip_prefix(['"', '\'']).and_then(|quoted| quoted.split(['"', '\'']).next());
            if let Some(name) = name.filter(|name| !name.is_empty() && !name.contains(':')) {
                let location = Location {
                    source: source.clone(),
                    span: start..start + comparison.len() + name.len() + 2,
                };
                let note = Diagnostic::note(format!(
                    "a `kind` from Shiver has its mod's id before it, so it is never `{name}`"
                ));
                warnings.push(note.at(&location).hint(format!("write `.kind:is({name:?})`")));
            }
        }
    }
    warnings
}
