//! Tools for whoever is making a mod: new, build, check, watch, pack and install.

mod build;
mod bundle;
mod check;
mod dead_ends;
mod language;
mod pack;
mod print_macros;
mod rustflags;
mod schema;
mod script_checks;
mod source_list;
mod stamp;
mod store;
mod support_files;
mod template;
mod trial;
mod unbuilt;
mod unused_data;
mod watch;
mod watch_plan;

pub use build::{build, build_native};
pub use bundle::make_bundle;
pub use check::check;
pub use language::CodeLanguage;
pub use pack::{PackedMod, write_pack};
#[cfg(feature = "unstable")]
pub use schema::Schema;
pub use stamp::{needs_building, stale_module_warning};
pub use store::{
    Installation, LibraryCheck, LoadState, LoadedMods, ModStore, Removal, StoredMod,
    installed_dependencies, load_those_that_pass, load_with_installed,
};
pub use template::{Template, create_mod};
pub use unbuilt::unbuilt_code_warning;
pub use watch::watch;
