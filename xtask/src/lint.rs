//! Runs clippy on code as it is compiled for WebAssembly, which a native run does not see.

use crate::error::Result;
use crate::repository::{WASM_TARGET_FOLDER, root, run_cargo};
use shiver_builder::{CompilerOutput, WASM_TARGET, require_wasm_target, wasm_cargo, wasm_tool};
use std::process::Command;

/// The mod and the engine need a command each. The engine turns on the SDK's `host` feature, and in
/// a shared command that would hide all of the SDK's code for guests.
pub fn run() -> Result {
    require_wasm_target(root(), CompilerOutput::Shown)?;
    lint_guest()?;
    lint_page()
}

/// Lints the SDK, one mod and the Lua interpreter. With the modules' own profile, it reuses their procedural macros.
fn lint_guest() -> Result {
    for package in ["shiver-mod-core", "shiver-lua"] {
        run_cargo(cargo_with_clippy(package).args(["--profile", "wasm"]))?;
    }
    Ok(())
}

/// Lints the engine, and the platform that it has in a page.
fn lint_page() -> Result {
    run_cargo(cargo_with_clippy("shiver-page").args(["--profile", "wasm"]))
}

/// Sets cargo up as `cargo clippy -- --deny warnings` does. That command may find
/// the clippy of another toolchain.
fn cargo_with_clippy(package: &str) -> Command {
    let mut cargo = wasm_cargo();
    cargo
        .args(["check", "--quiet", "--package", package, "--target", WASM_TARGET])
        .args(["--target-dir", WASM_TARGET_FOLDER])
        .env("RUSTC_WORKSPACE_WRAPPER", wasm_tool("clippy-driver"))
        .env("CLIPPY_ARGS", "--deny=warnings");
    cargo
}
