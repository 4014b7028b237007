//! Studies a recording: moves about in it, and makes its hooks' calls again to see what has changed.

mod sketch;
mod timeline;
pub mod verify;

pub use sketch::sketch;
pub use timeline::{Inspection, Timeline};
