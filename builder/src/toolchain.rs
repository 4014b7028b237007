//! Finds the Rust toolchain that compiles to WebAssembly.

use crate::error::BuildError;
use crate::process::{CompilerOutput, run_tool};
use std::path::{Path, PathBuf};
use std::process::Command;

pub const WASM_TARGET: &str = "wasm32-unknown-unknown";

/// A tool of the toolchain in `SHIVER_WASM_TOOLCHAIN`, or else the one on `PATH`.
pub fn wasm_tool(name: &str) -> PathBuf {
    match std::env::var_os("SHIVER_WASM_TOOLCHAIN") {
        Some(toolchain) => Path::new(&toolchain).join("bin").join(name),
        None => name.into(),
    }
}

/// That toolchain's cargo, set to use the same toolchain's compiler.
pub fn wasm_cargo() -> Command {
    let mut cargo = Command::new(wasm_tool("cargo"));
    cargo.env("RUSTC", wasm_tool("rustc"));
    cargo
}

/// Fails unless the WebAssembly target is installed. The compiler is asked from inside `folder`,
/// because rustup may choose another toolchain there.
pub fn require_wasm_target(folder: &Path, output: CompilerOutput) -> Result<(), BuildError> {
    let mut rustc = Command::new(wasm_tool("rustc"));
    rustc.current_dir(folder).args(["--target", WASM_TARGET, "--print", "target-libdir"]);
    let printed = run_tool(&mut rustc, output)?;
    let library_folder = String::from_utf8_lossy(&printed);
    if !Path::new(library_folder.trim()).exists() {
        return Err(BuildError::MissingTarget);
    }
    Ok(())
}
