//! The replay viewer, in which a recording is watched, stepped through and inspected.

mod controls;
mod paint;
mod state;

pub use controls::{Viewer, ViewerOutcome};
