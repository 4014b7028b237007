//! The clang commands that turn a mod's C files into a WebAssembly module.

use crate::cargo::STACK_SIZE_ARGUMENT;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Compiles and links `sources`, with no C library, and writes the module to `module_path`.
/// `__FILE__` gives the paths under `hidden_root` as relative ones.
pub fn c_module_command(sources: &[PathBuf], hidden_root: &Path, module_path: &Path) -> Command {
    let mut clang = clang_for(sources);
    clang
        .args(["-g", "-Wall", "-Wextra", "-nostdlib"])
        .arg(format!("-fmacro-prefix-map={}=", hidden_root.join("").display()))
        .args(["-Wl,--no-entry", "-Wl,--stack-first", &format!("-Wl,{STACK_SIZE_ARGUMENT}")])
        .arg("-o")
        .arg(module_path);
    clang
}

/// Prints the files that compiling `sources` reads, as the rules of a makefile.
pub fn c_dependencies_command(sources: &[PathBuf]) -> Command {
    let mut clang = clang_for(sources);
    clang.args(["-MM", "-w"]);
    clang
}

/// These flags decide which macros are defined, and so which files are included.
fn clang_for(sources: &[PathBuf]) -> Command {
    let mut clang = Command::new("clang");
    clang.args(["--target=wasm32", "-O2", "-ffreestanding", "-mbulk-memory"]).args(sources);
    clang
}
