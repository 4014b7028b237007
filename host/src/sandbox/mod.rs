//! Runs mods' code in wasmtime, with limits on its fuel, memory and stack.
//!
//! A module is checked (`inspect`, `compile_cost`), compiled (`compiler`, `cache`) and linked (`exports`, `imports`)
//! once, by `runtime`. The engine's sandbox then runs its hooks in instances (`instance`), which
//! `fresh_state` makes ready for another turn. A browser has no fuel, so `metering` writes the same
//! limits into a module that is to run there.

mod abort;
mod added_exports;
mod cache;
mod compile_cost;
mod compiler;
mod engine;
mod exports;
mod failure;
mod fresh_state;
mod imports;
mod inspect;
mod instance;
mod library_copy;
mod metering;
mod native;
mod runtime;
mod store;

pub use metering::metered;
#[cfg(feature = "unstable")]
pub use runtime::Sandbox;
pub use runtime::{INTERPRETER, new_sandbox};
