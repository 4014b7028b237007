//! A scenario's `commands`, which say in words what the player does.

mod list;
mod resolve;
mod syntax;
mod written;

pub use list::CommandList;
pub use syntax::CommandLine;
pub use written::{Aim, WrittenCommand};
