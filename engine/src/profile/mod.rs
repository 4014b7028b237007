//! The player's profile, in which each mod keeps what outlasts a run.
//!
//! A run copies the profile as it begins, and hooks read only that copy. What they write is recorded
//! like any other state. Once the record is safe, it is merged into the stored profile.

mod copy;
mod file;
mod merge;
mod store;

pub use copy::copy_for_run;
pub use file::{Profile, piece_of};
pub use store::{ProfileSource, ProfileStore, merge_into_store};
