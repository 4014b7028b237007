//! The mod that is being checked, among all that are loaded.

use crate::content::{Content, DefInfo, Definitions};
use crate::diagnostic::Diagnostic;
use crate::world::World;
use shiver_sdk::Id;

pub struct CheckedMod<'a> {
    pub id: &'a Id,
    pub content: &'a Content,
    pub defs: &'a Definitions,
}

impl CheckedMod<'_> {
    pub fn owns(&self, id: &Id) -> bool {
        *id.owner() == **self.id
    }

    /// Whether it wrote any of the definition `id`. Only then does it answer for what is wrong there.
    pub fn wrote_some_of(&self, id: &Id, about: &DefInfo) -> bool {
        self.owns(id) || about.others.contains(self.id)
    }

    /// Points `finding` at the value of `key` in the definition `id` of `table`.
    pub fn locate(
        &self,
        finding: Diagnostic,
        table: &'static str,
        id: &Id,
        key: &str,
    ) -> Diagnostic {
        match self.content.written.get(table, id) {
            Some(node) => finding.at(node.location_of(key)),
            None => finding,
        }
    }

    /// A run of `game` with nothing in it yet.
    pub fn empty_world(&self, game: &Id, seed: u64) -> Option<World> {
        World::new(seed, game.clone(), self.defs.clone()).ok()
    }
}
