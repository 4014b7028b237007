//! A session of play on this computer, in the terminal or in a browser: which mods it has, which
//! run it opens, and where its runs are saved.

mod fork;
mod local;
mod mods;
mod origin;
mod start;

pub use local::LocalSession;
pub use start::{SessionOptions, StartedSession, start, take_over_replay};
