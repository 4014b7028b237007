//! Runs a mod's scripts in the Lua interpreter, which is a module that comes with Shiver.
//!
//! Each mod has instances of its own, under the same limits as any module. The top level of its scripts
//! runs once, and the memory that this leaves is what "fresh" means for the mod from then on.

mod fault;
mod interpreter;
mod startup;

pub use fault::explain_with_traceback;
pub use interpreter::{console_script, run_top_level};
pub use startup::StartupState;
