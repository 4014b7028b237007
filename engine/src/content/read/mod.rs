//! Reads a TOML tree into typed values through serde, resolving names and collecting problems.

mod deserializer;
mod error;
mod expressions;
mod flags;
mod names;
mod parts;
mod problems;
mod reader;
mod resolver;

pub use names::{KnownIds, LEGEND_TABLES};
pub use parts::{PartUse, role_named};
pub use reader::{DataReader, PartialRead, ReadReport};
