//! Tells the player how a run's mods have changed, and what has come of that.

use super::library::Library;
use crate::content::{Definitions, ModInfo};
use crate::diagnostic::Diagnostic;
use crate::rules::{Reloaded, is_stranded};
use crate::world::{DormantThings, Level, World};

/// A list of differences names at most this many.
const MAX_DIFFERENCES_NAMED: usize = 12;

/// A run that has just taken on the mods of `library`.
pub(super) struct ModChange<'a> {
    pub library: &'a Library,
    /// The definitions that the run had before.
    pub old_defs: &'a Definitions,
    pub world: &'a World,
    pub reloaded: &'a Reloaded,
}

impl ModChange<'_> {
    /// The warnings for a save that is opened. What lies dormant is named each time.
    pub fn warnings_on_opening(&self) -> Vec<Diagnostic> {
        let mut warnings = self.losses(&DormantThings::of(self.world));
        warnings.extend(self.differences());
        warnings.extend(self.way_out());
        warnings
    }

    /// The warnings for a change that the player makes during play, and so knows of already.
    pub fn warnings_during_play(&self) -> Vec<Diagnostic> {
        let mut warnings = self.losses(&self.reloaded.newly_dormant);
        warnings.extend(self.way_out());
        warnings
    }

    /// Why each mod that was in use until now cannot be used, although it is still loaded.
    pub fn new_failures(&self) -> Vec<Diagnostic> {
        let mut failures = Vec::new();
        for old in self.old_defs.mods.iter().filter(|old| !old.absent) {
            let id = self.reloaded.renames.of_mod(&old.id);
            if let Some(reason) = self.reloaded.failed.get(&id) {
                failures.push(Diagnostic::error(cannot_be_used(&id, reason)));
            }
        }
        failures
    }

    /// One warning for each mod that has just gone, cannot be used, or has `dormant` things.
    fn losses(&self, dormant: &DormantThings) -> Vec<Diagnostic> {
        let dormant_by_mod = dormant.by_mod();
        let mut warnings = Vec::new();
        for info in &self.world.defs.mods {
            let id = &info.id;
            let things = dormant_by_mod.get(&**id);
            let warning = match (self.reloaded.failed.get(id), things) {
                (Some(reason), Some(things)) => Diagnostic::warning(cannot_be_used(id, reason))
                    .hint(format!("its state is kept as it was, and {things}")),
                (Some(reason), None) => Diagnostic::warning(cannot_be_used(id, reason))
                    .hint("its state is kept as it was"),
                (None, Some(things)) if info.absent => {
                    Diagnostic::warning(format!("the mod `{id}` is not loaded, so {things}"))
                        .hint("everything comes back with the mod")
                }
                (None, Some(things)) => lost_definitions(info, things),
                // An exported game leaves out the bundled mods that it has no use for.
                (None, None) if self.library.bundled.iter().any(|own| own.id == *id) => continue,
                (None, None) if info.absent && self.old_defs.has_mod(id) => {
                    Diagnostic::warning(format!("the mod `{id}` is not loaded"))
                        .hint("the run goes on without it")
                }
                (None, None) => continue,
            };
            warnings.push(warning);
        }
        warnings
    }

    /// One warning that lists the mods which are new, renamed or of another version.
    fn differences(&self) -> Option<Diagnostic> {
        let mut differences = Vec::new();
        for new in &self.world.defs.mods {
            if !new.absent && !self.library.is_bundled(new) {
                differences.extend(self.difference(new));
            }
        }
        if differences.len() > MAX_DIFFERENCES_NAMED {
            let others = differences.split_off(MAX_DIFFERENCES_NAMED);
            differences.push(format!("and {} more", others.len()));
        }
        if differences.is_empty() {
            return None;
        }
        Some(Diagnostic::warning(format!(
            "the mods have changed since this run was last played: {}",
            differences.join(", ")
        )))
    }

    fn difference(&self, new: &ModInfo) -> Option<String> {
        let ModInfo { id, version, .. } = new;
        let is_same_mod = |old: &&ModInfo| self.reloaded.renames.of_mod(&old.id) == *id;
        let mut earlier = self.old_defs.mods.iter().filter(is_same_mod);
        let renamed = earlier.clone().find(|old| old.id != *id);
        match renamed.or(earlier.next()) {
            None => Some(format!("`{id}` {version} is added")),
            Some(old) if old.id != *id => {
                Some(format!("`{}` {} is now `{id}` {version}", old.id, old.version))
            }
            Some(old) if old.version != *version => {
                Some(format!("`{id}` went from {} to {version}", old.version))
            }
            Some(old) if old.absent => Some(format!("`{id}` is back")),
            Some(_) => None,
        }
    }

    /// Says how to go on from a level that has ceased to be what it was in the game.
    fn way_out(&self) -> Option<Diagnostic> {
        let world = self.world;
        let level = &world.here.id;
        let name = world.defs.level_name(level);
        if is_stranded(world) {
            let message = format!("this level, {name}, has no stairs down that you can reach");
            let hint = "the mods have changed, so you can go down from wherever you stand";
            return Some(Diagnostic::warning(message).hint(hint));
        }
        if self.reloaded.has_unlisted_level && &**level != Level::SCENARIO {
            let message = format!("this level, {name}, is no longer part of the game");
            let hint = "its stairs lead back into the game, but none lead here again";
            return Some(Diagnostic::warning(message).hint(hint));
        }
        None
    }
}

fn cannot_be_used(mod_id: &str, reason: &str) -> String {
    format!("the mod `{mod_id}` cannot be used, since {reason}")
}

fn lost_definitions(info: &ModInfo, things: &DormantThings) -> Diagnostic {
    let mut ids = things.ids();
    let first = ids.next().map_or("", |id| id.name());
    let others = if ids.next().is_some() { " and others" } else { "" };
    let message = format!("the mod `{}` no longer defines `{first}`{others}, so {things}", info.id);
    Diagnostic::warning(message).hint(format!(
        "a thing comes back with its definition, or with one that says `was = [\"{first}\"]`"
    ))
}
