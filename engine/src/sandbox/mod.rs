//! Runs mods' code under ABI 1, on whichever WebAssembly engine the platform has.
//!
//! The platform implements the traits in `runtime`. A module's hooks run in instances (`guest`), which
//! can reach the host only through the functions in `imports`. `mods` offers all of this to the rules.
//! A mod's scripts run in one more module, the interpreter (`lua`).

mod compiled_mod;
mod guest;
pub mod imports;
mod instances;
pub mod limits;
mod lua;
mod mod_code;
mod mods;
mod part_list;
mod runtime;

pub use compiled_mod::failed_to_start;
pub use mods::Sandbox;
pub use runtime::{
    GuestAccess, GuestState, Instance, LUA_HOOK_EXPORT, RunnableModule, Runtime, START_EXPORT,
    UnsandboxedCall,
};
