//! The folder of installed mods.
//!
//! Shiver installs a mod there as the pack `ID.shiver`. People also put folders, links and zips
//! there, which load just the same but are never changed. An empty file `ID.disabled` keeps every
//! copy of that mod from loading.

mod changes;
mod dependencies;
mod installed;
mod loading;
mod ownership;
mod reasons;
mod transaction;

pub use changes::{Installation, ModStore, Removal};
pub use dependencies::installed_dependencies;
pub use installed::{LoadState, StoredMod};
pub use loading::{LibraryCheck, LoadedMods, load_those_that_pass, load_with_installed};
