//! Dependencies between mods, and the order in which they load.

use super::manifest::{Mod, Need};
use crate::diagnostic::{Diagnostic, Error, Result, near_miss};
use shiver_sdk::Id;
use std::collections::{BTreeMap, BTreeSet};

/// Sorts `mods`: `core` first, each mod after those it needs, and otherwise by id. Optional needs
/// count too, except where they form a circle. The order they were named in never matters.
pub fn sort(mods: BTreeMap<Id, Mod>) -> Result<Vec<Mod>> {
    let needs = mods.values().flat_map(|owner| owner.needs.iter().map(move |need| (owner, need)));
    Error::check(needs.filter_map(|(owner, need)| unmet(owner, need, &mods)).collect())?;

    let mut waiting = mods;
    let mut sorted: Vec<Mod> = waiting.remove("core").into_iter().collect();
    while !waiting.is_empty() {
        let ready = |it: &&Mod| blockers(it, &waiting).next().is_none();
        // With none ready, a circle is broken at the first mod whose every wait is optional and
        // leads back to itself.
        let breaks_circle = |it: &&Mod| {
            blockers(it, &waiting)
                .all(|need| need.is_optional && leads_to(&need.id, &it.id, &waiting))
        };
        let next = waiting.values().find(ready).or_else(|| waiting.values().find(breaks_circle));
        let Some(id) = next.map(|it| it.id.clone()) else { return Err(circle(&waiting).into()) };
        sorted.extend(waiting.remove(&id));
    }
    Ok(sorted)
}

fn unmet(owner: &Mod, need: &Need, mods: &BTreeMap<Id, Mod>) -> Option<Diagnostic> {
    let wanted = format!("`{}` needs `{}` {}", owner.id, need.id, need.versions);
    let problem = match mods.get(&need.id) {
        None if need.is_optional => return None,
        None => Diagnostic::error(format!("{wanted}, which is not loaded")).hint(
            match near_miss(&need.id, mods.keys().map(|id| &**id)) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => "name its folder with --mod, or move it to `optional`".into(),
            },
        ),
        Some(found) if need.versions.matches(&found.version) => return None,
        Some(found) => Diagnostic::error(format!("{wanted}, but {} is loaded", found.version))
            .hint("update one of the two, or widen this range"),
    };
    Some(problem.at(&need.place))
}

fn blockers<'a>(it: &'a Mod, waiting: &'a BTreeMap<Id, Mod>) -> impl Iterator<Item = &'a Need> {
    it.needs.iter().filter(|need| waiting.contains_key(&need.id))
}

fn leads_to(from: &Id, goal: &Id, waiting: &BTreeMap<Id, Mod>) -> bool {
    let (mut seen, mut open) = (BTreeSet::from([from]), vec![from]);
    while let Some(id) = open.pop() {
        open.extend(
            blockers(&waiting[id], waiting).map(|need| &need.id).filter(|id| seen.insert(id)),
        );
    }
    seen.contains(goal)
}

/// Names a circle of hard needs, which is all that can keep every mod waiting.
fn circle(waiting: &BTreeMap<Id, Mod>) -> Diagnostic {
    for start in waiting.keys() {
        let (mut trail, mut at) = (vec![&**start], start);
        while let Some(need) = blockers(&waiting[at], waiting).find(|need| !need.is_optional) {
            at = &need.id;
            if let Some(first) = trail.iter().position(|&id| *id == **at) {
                let names = trail[first..].join(" → ");
                return Diagnostic::error(format!(
                    "mods need each other in a circle: {names} → {at}"
                ))
                .at(&need.place)
                .hint("move one of these needs to `optional`");
            }
            trail.push(at);
        }
    }
    let names: Vec<&str> = waiting.keys().map(|id| &**id).collect();
    Diagnostic::error(format!("mods need each other in a circle, among {}", names.join(", ")))
}
