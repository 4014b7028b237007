//! One build of the mods that a recording is verified with.

use crate::content::Settings;
use crate::game::Library;
use shiver_sdk::Id;
use std::collections::BTreeSet;

#[derive(Clone)]
pub struct Build<'a> {
    pub library: &'a Library,
    /// The mods whose changes are looked for. Every other mod stands as it was recorded.
    pub under_test: BTreeSet<Id>,
    /// Values that replace the recorded ones.
    pub settings: Settings,
}

impl<'a> Build<'a> {
    /// The build in which every mod of `library` is under test.
    pub fn whole(library: &'a Library) -> Self {
        let under_test = library.content.defs.mods.iter().map(|info| info.id.clone()).collect();
        Self { library, under_test, settings: Settings::new() }
    }

    pub(super) fn is_loaded(&self, mod_id: &str) -> bool {
        self.library.content.defs.has_mod(mod_id)
    }

    pub(super) fn tests(&self, mod_id: &str) -> bool {
        self.under_test.contains(mod_id) && self.is_loaded(mod_id)
    }
}
