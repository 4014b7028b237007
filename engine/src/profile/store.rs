//! What the engine needs of a platform to keep a profile.

use super::file::Profile;
use super::merge::merge;
use crate::diagnostic::Diagnostic;
use crate::rules::Mods;
use crate::world::World;
use std::rc::Rc;

/// Keeps one profile, which several runs may be using at once.
pub trait ProfileStore {
    /// The profile as it is now. It is empty if none has been written.
    fn read(&self) -> Result<Profile, Diagnostic>;

    /// Lets `change` alter the profile, while nobody else can. If the process is killed meanwhile,
    /// the profile is left either as it was or with the whole change.
    fn update(&self, change: &mut dyn FnMut(&mut Profile)) -> Result<(), Diagnostic>;

    /// A number, other than 0, that no other run has.
    fn new_run_number(&self) -> u64;
}

/// The profile that a run has.
#[derive(Clone)]
pub enum ProfileSource {
    /// The run starts from this one, and its writes go nowhere.
    Given(Profile),
    Stored(Rc<dyn ProfileStore>),
}

impl Default for ProfileSource {
    fn default() -> Self {
        Self::Given(Profile::default())
    }
}

/// Merges what the run of `world` has written into `store`. Returns what went wrong, as warnings.
pub fn merge_into_store(
    store: &dyn ProfileStore,
    world: &World,
    mods: &dyn Mods,
) -> Vec<Diagnostic> {
    let mut problems = Vec::new();
    if let Err(problem) = store.update(&mut |profile| problems = merge(profile, world, mods)) {
        problems.push(format!("the profile is not updated: {}", problem.message()));
    }
    let hint = "the save has these changes, and they are merged when it is next opened";
    problems.into_iter().map(|problem| Diagnostic::warning(problem).hint(hint)).collect()
}
