//! The library's public types. Each wraps one of the engine's, and shows only what is promised.

mod error;
mod game;
mod options;

pub use error::Error;
pub use game::{Game, Played};
pub use options::Options;
