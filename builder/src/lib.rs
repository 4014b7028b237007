//! Compiles a mod's code, and stamps the module with a hash of its sources.
//!
//! `shiver mod build` and the repository's `cargo xtask` both build with this crate. Each of them
//! chooses its own profile, and which files its stamp covers.

mod cargo;
mod clang;
mod dependencies;
mod error;
mod files;
mod process;
mod stamp;
mod toolchain;

pub use cargo::{
    FLAG_SEPARATOR, NATIVE_TARGET, cargo_home, native_library_command, wasm_library_command,
};
pub use clang::{c_dependencies_command, c_module_command};
pub use dependencies::listed_dependencies;
pub use error::BuildError;
pub use files::{source_files, visible_entries};
pub use process::{CompilerOutput, run_tool};
pub use stamp::{Freshness, Stamp};
pub use toolchain::{WASM_TARGET, require_wasm_target, wasm_cargo, wasm_tool};
