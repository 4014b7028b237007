//! The tables that a mod's data can hold, each as a struct with one field for each key.
//!
//! These structs are the only list of the keys. The loader, its hints for a misspelt key and the
//! JSON Schemas all come from them. Editors show the doc comments to modders, so write those as
//! whole sentences about the data and not about Rust. `docs/data.md` describes every key too.
//!
//! Definitions are serialized by field name, and every later version must be able to read them
//! back. So a new field must have a default, and a field is never renamed.
//!
//! The SDK's `Text` and `Id` have no schema of their own. A field that holds one says what it is in
//! data, as in `#[schemars(with = "String")]`.

mod abilities;
mod defaults;
mod drawing;
mod encounters;
mod games;
mod interface;
mod items;
mod levels;
mod monsters;
mod screens;
mod settings;
mod shared_keys;
mod stats;
mod tiles;

pub use abilities::*;
pub use drawing::*;
pub use encounters::*;
pub use games::*;
pub use interface::*;
pub use items::*;
pub use levels::*;
pub use monsters::*;
pub use screens::*;
pub use settings::*;
pub(super) use shared_keys::{CommonKeys, DisablingKeys, InheritanceKeys};
pub use stats::*;
pub use tiles::*;
