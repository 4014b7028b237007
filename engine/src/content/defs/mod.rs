//! The tables that a mod's data can hold. `docs/data.md` describes every key.
//!
//! Recordings hold these too, by field name, so a new field must have a default.

mod actors;
mod encounters;
mod games;
mod interface;
mod places;
mod things;

pub use actors::*;
pub use encounters::*;
pub use games::*;
pub use interface::*;
pub use places::*;
pub use things::*;

use super::{Num, Ref};
use std::collections::BTreeMap;

/// Any number that a stat can hold.
pub type Amount = Num<-2_000_000_000, 2_000_000_000>;
/// A number for each of some stats.
pub type Stats = BTreeMap<Ref<StatDef>, Amount>;
pub type Behaviours = Vec<Ref<super::Behaviour>>;
pub type Percent = Num<0, 100>;

fn yes() -> bool {
    true
}

fn num<const MIN: i32, const MAX: i32, const N: i32>() -> Num<MIN, MAX> {
    Num(N)
}

/// A table with nothing but a name: a slot, or a way of moving.
macro_rules! plain {
    ($($name:ident),*) => {$(
        #[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize)]
        pub struct $name {}
    )*};
}

plain!(SlotDef, MovementDef);
