//! Tools for whoever is making a mod: new, build, check, watch, pack and install.

mod build;
mod check;
mod dead_ends;
mod new;
mod schema;
mod shelf;
mod stamp;
mod watch;

pub use build::{Code, build, build_native};
pub use check::check;
pub use new::{Template, new};
pub use schema::Schema;
pub use shelf::{Listed, Shelf, pack};
pub use stamp::{needs_building, staleness};
pub use watch::watch;
