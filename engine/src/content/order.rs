//! Checks the dependencies and conflicts between mods, and finds the order in which they load.

use super::dependencies::{Dependency, ModRange};
use super::manifest::ParsedMod;
use crate::diagnostic::{Diagnostic, Error, Result, near_miss};
use shiver_sdk::Id;
use std::collections::{BTreeMap, BTreeSet};

type ModsById = BTreeMap<Id, ParsedMod>;

/// Sorts `mods`: `core` first, each mod after those that it needs, and otherwise by id. Optional
/// dependencies count too, except where they form a circle. The order in which the mods were named
/// never matters.
pub fn sort_into_load_order(mods: ModsById) -> Result<Vec<ParsedMod>> {
    let mut problems = Vec::new();
    for dependent in mods.values() {
        for dependency in &dependent.dependencies {
            if let Err(problem) = check_dependency(dependent, dependency, &mods) {
                problems.push(problem.at(&dependency.location));
            }
        }
        for conflict in &dependent.conflicts {
            problems.extend(check_conflict(dependent, conflict, &mods).err());
        }
    }
    Error::check(problems)?;

    let mut waiting = mods;
    let mut sorted = Vec::new();
    sorted.extend(waiting.remove("core"));
    while !waiting.is_empty() {
        let Some(id) = next_to_load(&waiting) else { return Err(circle_error(&waiting).into()) };
        sorted.extend(waiting.remove(&id));
    }
    Ok(sorted)
}

fn check_dependency(
    dependent: &ParsedMod,
    dependency: &Dependency,
    mods: &ModsById,
) -> Result<(), Diagnostic> {
    let wanted = format!("`{}` needs `{}` {}", dependent.id, dependency.id, dependency.versions);
    match mods.get(&dependency.id) {
        Some(found) if dependency.versions.matches(&found.version) => Ok(()),
        Some(found) => Err(Diagnostic::error(format!("{wanted}, but {} is loaded", found.version))
            .hint("update one of the two, or widen this range")),
        None if dependency.is_optional => Ok(()),
        None => {
            let hint = match near_miss(&dependency.id, mods.keys().map(|id| &**id)) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => "name its folder with --mod, or move it to `optional`".into(),
            };
            Err(Diagnostic::error(format!("{wanted}, which is not loaded")).hint(hint))
        }
    }
}

fn check_conflict(
    declarer: &ParsedMod,
    conflict: &ModRange,
    mods: &ModsById,
) -> Result<(), Diagnostic> {
    let Some(found) = mods.get(&conflict.id) else { return Ok(()) };
    // A mod may conflict with one of its own earlier ids, which by now stands for itself.
    if found.id == declarer.id || !conflict.contains(&found.version) {
        return Ok(());
    }
    let message = format!("`{}` conflicts with `{}` {}", declarer.id, found.id, found.version);
    Err(Diagnostic::error(message).at(&conflict.location).hint("use only one of the two"))
}

fn next_to_load(waiting: &ModsById) -> Option<Id> {
    for candidate in waiting.values() {
        if waits_for(candidate, waiting).next().is_none() {
            return Some(candidate.id.clone());
        }
    }

    // No mod is ready, so there is a circle. It is broken at the first mod that waits only for
    // optional dependencies, each of which leads back to that mod.
    for candidate in waiting.values() {
        let can_be_ignored = |dependency: &Dependency| {
            dependency.is_optional && leads_to(&dependency.id, &candidate.id, waiting)
        };
        if waits_for(candidate, waiting).all(can_be_ignored) {
            return Some(candidate.id.clone());
        }
    }
    None
}

/// The dependencies of `dependent` that have not been given their place in the order yet.
fn waits_for<'a>(
    dependent: &'a ParsedMod,
    waiting: &'a ModsById,
) -> impl Iterator<Item = &'a Dependency> {
    dependent.dependencies.iter().filter(|dependency| waiting.contains_key(&dependency.id))
}

/// Whether a chain of dependencies among the `waiting` mods leads from `start` to `goal`.
fn leads_to(start: &Id, goal: &Id, waiting: &ModsById) -> bool {
    let mut seen = BTreeSet::from([start]);
    let mut to_visit = vec![start];
    while let Some(id) = to_visit.pop() {
        for dependency in waits_for(&waiting[id], waiting) {
            if seen.insert(&dependency.id) {
                to_visit.push(&dependency.id);
            }
        }
    }
    seen.contains(goal)
}

/// Names a circle of required dependencies, which is what keeps every mod waiting.
fn circle_error(waiting: &ModsById) -> Diagnostic {
    let first_required =
        |id: &Id| waits_for(&waiting[id], waiting).find(|dependency| !dependency.is_optional);

    for start in waiting.keys() {
        let mut trail: Vec<&str> = vec![start];
        let mut current = start;
        while let Some(dependency) = first_required(current) {
            current = &dependency.id;
            if let Some(circle_start) = trail.iter().position(|&id| *id == **current) {
                let circle = trail[circle_start..].join(" → ");
                let message = format!("mods need each other in a circle: {circle} → {current}");
                return Diagnostic::error(message)
                    .at(&dependency.location)
                    .hint("move one of these needs to `optional`");
            }
            trail.push(current);
        }
    }

    let ids: Vec<&str> = waiting.keys().map(|id| &**id).collect();
    Diagnostic::error(format!("mods need each other in a circle, among {}", ids.join(", ")))
}
