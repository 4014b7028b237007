//! The clang command that turns a mod's C files into a WebAssembly module.

use crate::cargo::STACK_SIZE_ARGUMENT;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Compiles and links `sources`, with no C library, and writes the module to `module_path`.
pub fn c_module_command(sources: &[PathBuf], module_path: &Path) -> Command {
    let mut clang = Command::new("clang");
    clang
        .args(["--target=wasm32", "-O2", "-g", "-Wall", "-Wextra"])
        .args(["-ffreestanding", "-nostdlib", "-mbulk-memory"])
        .args(["-Wl,--no-entry", "-Wl,--stack-first", &format!("-Wl,{STACK_SIZE_ARGUMENT}")])
        .arg("-o")
        .arg(module_path)
        .args(sources);
    clang
}
