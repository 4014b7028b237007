//! Where each level lies among the game's, even if the game does not list it.

use crate::content::GameDef;
use shiver_sdk::Id;
use std::collections::{BTreeMap, BTreeSet};

/// Levels from top to bottom: those that the game lists, those that it listed earlier in the run,
/// and those that an effect has led to. It follows from the events, so the digest leaves it out.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct LevelOrder {
    pub(super) levels: Vec<Id>,
}

impl LevelOrder {
    /// The levels above `level`, nearest first.
    pub fn above(&self, level: &Id) -> impl Iterator<Item = &Id> {
        self.levels.iter().rev().skip_while(move |id| *id != level).skip(1)
    }

    /// The levels below `level`, nearest first.
    pub fn below(&self, level: &Id) -> impl Iterator<Item = &Id> {
        self.levels.iter().skip_while(move |id| *id != level).skip(1)
    }

    /// Takes on the order of `game`. Any other level stays just above the listed level that was
    /// below it. If there is none, it stays just below the one that was above it.
    pub(super) fn follow(&mut self, game: &GameDef) {
        let mut listed: BTreeSet<&Id> = game.levels.iter().map(|level| &level.0).collect();
        let mut unlisted_above: BTreeMap<Id, Vec<Id>> = BTreeMap::new();
        let mut unlisted = Vec::new();
        let mut last_listed = None;
        for id in std::mem::take(&mut self.levels) {
            if listed.contains(&id) {
                unlisted_above.entry(id.clone()).or_default().append(&mut unlisted);
                last_listed = Some(id);
            } else {
                unlisted.push(id);
            }
        }

        if last_listed.is_none() {
            self.levels.append(&mut unlisted);
        }
        for level in &game.levels {
            if !listed.remove(&level.0) {
                continue;
            }
            self.levels.extend(unlisted_above.remove(&level.0).unwrap_or_default());
            self.levels.push(level.0.clone());
            if last_listed.as_ref() == Some(&level.0) {
                self.levels.append(&mut unlisted);
            }
        }
    }

    /// Puts `level` just below `origin`, or at the top if that is no level.
    pub(super) fn put_below(&mut self, level: &Id, origin: &Id) {
        self.levels.retain(|id| id != level);
        let index = self.levels.iter().position(|id| id == origin).map_or(0, |index| index + 1);
        self.levels.insert(index, level.clone());
    }

    pub(super) fn rename(&mut self, new_id: impl Fn(&Id) -> Id) {
        self.levels = self.levels.iter().map(new_id).collect();
        let mut seen = BTreeSet::new();
        self.levels.retain(|id| seen.insert(id.clone()));
    }
}
