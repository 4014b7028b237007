//! Tools for whoever is making a mod: new, build, check, watch, pack and install.

mod build;
mod check;
mod dead_ends;
mod language;
mod pack;
mod print_macros;
mod schema;
mod stamp;
mod store;
mod support_files;
mod template;
mod trial;
mod watch;

pub use build::{build, build_native};
pub use check::check;
pub use language::Code;
pub use pack::pack;
pub use schema::Schema;
pub use stamp::{needs_building, staleness};
pub use store::{Listed, Shelf};
pub use template::{Template, new};
pub use watch::watch;
