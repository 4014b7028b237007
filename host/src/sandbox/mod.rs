//! Runs mods' code in wasmtime, with limits on its fuel, memory and stack.
//!
//! A module is checked (`inspect`, `compile_cost`), compiled (`cache`) and linked (`exports`,
//! `compiled_mod`) once. Its hooks then run in instances (`guest`), which can reach the host only
//! through the functions in `imports`. `mods` offers all of this to the rules. A mod's scripts run in
//! one more module, the interpreter (`lua`).

mod abort;
mod cache;
mod compile_cost;
mod compiled_mod;
mod engine;
mod exports;
mod failure;
mod guest;
mod imports;
mod inspect;
mod instances;
mod library_copy;
mod limits;
mod lua;
mod mods;
mod native;
mod start_function;
mod state;

pub use mods::Sandbox;
