//! Makes each definition's table from its layers: what it extends, its own table, then each patch.
//!
//! `stacks` finds the layers, and `renames` the earlier ids that they may be named by. `merge` lays
//! one over another, with `spellings` to say which keys are the same and `list_edits` to change a
//! list. Both of those need to know where a table holds names, which `shape` finds out.

mod identity;
mod list_edits;
mod merge;
mod renames;
mod shape;
mod spellings;
mod stacks;
mod warnings;

pub use list_edits::{APPEND_KEY, REMOVE_KEY};
pub use merge::MergedDef;
pub use spellings::TableKeys;
pub use stacks::{DefKey, Layers};
pub use warnings::Warnings;
