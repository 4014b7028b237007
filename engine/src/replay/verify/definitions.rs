//! Chooses the definitions by which a recording is verified: the loaded ones where a mod under test
//! has a say, and the recorded ones everywhere else.

use super::build::Build;
use crate::content::{DefInfo, DefTable, Definitions, MergeTables, ModInfo};
use shiver_sdk::Id;
use std::cell::RefCell;
use std::collections::BTreeSet;

pub struct DefinitionsToVerify {
    pub defs: Definitions,
    /// The definitions that stand as recorded, although a mod under test may have changed them.
    pub not_compared: BTreeSet<Id>,
}

pub fn definitions_to_verify(build: &Build, recorded: &Definitions) -> DefinitionsToVerify {
    let loaded = &build.library.content.defs;
    let mut defs = Definitions { chosen: recorded.chosen.clone(), ..loaded.clone() };
    defs.chosen.extend(build.settings.clone());
    defs.mods = mods_to_verify(build, recorded);

    let chooser = VersionChooser { build, recorded, not_compared: RefCell::default() };
    defs.merge_tables(recorded, &chooser);
    // Any other new definition does nothing until something names it. A wrapper acts by itself.
    defs.wrappers
        .entries_mut()
        .retain(|id, _| build.tests(id.owner()) || recorded.wrappers.entries.contains_key(id));
    DefinitionsToVerify { defs, not_compared: chooser.not_compared.into_inner() }
}

/// The recorded mods keep their order, and any new ones follow.
fn mods_to_verify(build: &Build, recorded: &Definitions) -> Vec<ModInfo> {
    let loaded = &build.library.content.defs;
    let mut mods = Vec::new();
    for old in &recorded.mods {
        match loaded.mod_info(&old.id) {
            Some(new) if build.tests(&old.id) && !old.absent => mods.push(new.clone()),
            _ => mods.push(old.clone()),
        }
    }
    for new in loaded.mods.iter().filter(|new| recorded.mod_info(&new.id).is_none()) {
        let mut info = new.clone();
        if !build.tests(&new.id) {
            info.behaviours = Default::default();
        }
        mods.push(info);
    }
    mods
}

/// Which version of one definition is to be used.
enum Version {
    Loaded,
    Recorded,
    /// The recorded one, since the loaded one would also bring the changes of other mods.
    RecordedForWantOfBetter,
}

struct VersionChooser<'a> {
    build: &'a Build<'a>,
    recorded: &'a Definitions,
    not_compared: RefCell<BTreeSet<Id>>,
}

impl MergeTables for VersionChooser<'_> {
    fn merge<T: Clone>(&self, loaded: &mut DefTable<T>, recorded: &DefTable<T>) {
        for (id, old) in recorded.entries.iter() {
            let version = match loaded.entries.get(id) {
                Some(new) if !old.about.absent => self.choose(id, &old.about, &new.about),
                _ => Version::Recorded,
            };
            match version {
                Version::Loaded => continue,
                Version::Recorded => {}
                Version::RecordedForWantOfBetter => {
                    self.not_compared.borrow_mut().insert(id.clone());
                }
            }
            loaded.entries_mut().insert(id.clone(), old.clone());
        }
    }
}

impl VersionChooser<'_> {
    fn choose(&self, id: &Id, old: &DefInfo, new: &DefInfo) -> Version {
        let authors: BTreeSet<&str> = authors_of(id, old).chain(authors_of(id, new)).collect();
        let (tested, others): (Vec<&str>, Vec<&str>) =
            authors.into_iter().partition(|author| self.build.tests(author));
        if tested.is_empty() {
            return Version::Recorded;
        }
        if others.is_empty() {
            return Version::Loaded;
        }
        if others.iter().any(|author| !self.build.is_loaded(author)) {
            return Version::RecordedForWantOfBetter;
        }

        // A recording of the first release does not say what each mod wrote, so there only the
        // other mods' versions can show that the loaded definition is safe to use.
        if old.contributions.is_empty() && !old.others.is_empty() {
            let is_any_updated = others.iter().any(|author| self.has_new_version(author));
            return if is_any_updated { Version::RecordedForWantOfBetter } else { Version::Loaded };
        }
        let has_changed =
            |author: &&str| old.contributions.get(*author) != new.contributions.get(*author);
        if tested.iter().any(has_changed) { Version::Loaded } else { Version::Recorded }
    }

    fn has_new_version(&self, mod_id: &str) -> bool {
        let old = self.recorded.mod_info(mod_id).map(|info| &info.version);
        let new = self.build.library.content.defs.mod_info(mod_id).map(|info| &info.version);
        old != new
    }
}

/// The mods that wrote some of the definition `id`. One may come twice.
pub fn authors_of<'a>(id: &'a Id, about: &'a DefInfo) -> impl Iterator<Item = &'a str> {
    let others = about.others.iter().chain(about.contributions.keys());
    others.map(|author| &**author).chain([id.owner()])
}
