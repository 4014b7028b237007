//! Compiles a mod's `code/` to its `mod.wasm`, or to a shared library.

use super::language::{CodeLanguage, code_files_with_extension};
use super::stamp::current_stamp;
use super::support_files::update_support_files;
use crate::content::hex;
use crate::diagnostic::Diagnostic;
use crate::disk::write_atomically;
use shiver_builder::{
    BuildError, CompilerOutput, WASM_TARGET, c_module_command, native_library_command,
    require_wasm_target, run_tool, wasm_library_command,
};
use std::path::{Path, PathBuf};
use std::process::Command;

const INSTALL_RUST: &str = "install Rust from https://rustup.rs";
const INSTALL_CLANG: &str = "install clang and lld; on Debian, `apt install clang lld`";

/// Builds the mod in `folder`. With `show_output` the compiler's messages go to standard error, and
/// otherwise they go into the error that is returned.
pub fn build(folder: &Path, show_output: bool) -> Result<(), Diagnostic> {
    update_support_files(folder)?;
    let Some(language) = CodeLanguage::of(folder) else { return Ok(()) };
    // The stamp is taken first, so that an edit during the build leaves the module stale.
    let stamp = current_stamp(folder);
    let output = compiler_output(show_output);
    let mut module = match language {
        CodeLanguage::Rust => compile_rust(folder, output)?,
        CodeLanguage::C => compile_c(folder, output)?,
    };
    stamp.append_to(&mut module);
    write_atomically(&folder.join("mod.wasm"), &module)
}

/// Builds the Rust mod in `folder` as a shared library, and returns its path.
pub fn build_native(folder: &Path, show_output: bool) -> Result<PathBuf, Diagnostic> {
    build_library(native_library_command(), folder, compiler_output(show_output))
}

fn compiler_output(show_output: bool) -> CompilerOutput {
    if show_output { CompilerOutput::Shown } else { CompilerOutput::Captured }
}

fn compile_rust(folder: &Path, output: CompilerOutput) -> Result<Vec<u8>, Diagnostic> {
    require_wasm_target(folder, output).map_err(|error| diagnose(&error, INSTALL_RUST))?;
    let mut cargo = wasm_library_command(None);
    cargo.env("CARGO_PROFILE_RELEASE_PANIC", "abort").env("CARGO_PROFILE_RELEASE_LTO", "true");
    read_module(&build_library(cargo, folder, output)?)
}

/// Runs `cargo` on the crate of the mod in `folder`, and returns the path of what it built.
fn build_library(
    mut cargo: Command,
    folder: &Path,
    output: CompilerOutput,
) -> Result<PathBuf, Diagnostic> {
    cargo
        .current_dir(folder.join("code"))
        .args(["--release", "--message-format=json-render-diagnostics"])
        // Cargo goes by names and dates, so in a shared target folder it would take the build of
        // another copy of the mod for this one's. It builds again when an argument changes.
        .args(["--", "--cfg", &format!("shiver_{}", hex(current_stamp(folder).as_bytes()))])
        .env("CARGO_PROFILE_RELEASE_DEBUG", "limited");
    let messages = run_tool(&mut cargo, output).map_err(|error| diagnose(&error, INSTALL_RUST))?;

    // The mod's own crate is built after its dependencies.
    let last_artifact = messages.split(|&byte| byte == b'\n').rev().find_map(artifact_path);
    last_artifact.ok_or_else(|| {
        Diagnostic::error("cargo built nothing").hint("code/ must be a library crate")
    })
}

/// The file that one of cargo's JSON messages says was built, if it is such a message.
fn artifact_path(line: &[u8]) -> Option<PathBuf> {
    let message: serde_json::Value = serde_json::from_slice(line).ok()?;
    Some(PathBuf::from(message["filenames"][0].as_str()?))
}

fn compile_c(folder: &Path, output: CompilerOutput) -> Result<Vec<u8>, Diagnostic> {
    let scratch = tempfile::tempdir()
        .map_err(|error| Diagnostic::io("write in", &std::env::temp_dir(), &error))?;
    let module_path = scratch.path().join("mod.wasm");
    let mut clang = c_module_command(&code_files_with_extension(folder, "c"), &module_path);
    run_tool(&mut clang, output).map_err(|error| diagnose(&error, INSTALL_CLANG))?;
    read_module(&module_path)
}

fn read_module(path: &Path) -> Result<Vec<u8>, Diagnostic> {
    std::fs::read(path).map_err(|error| Diagnostic::io("read", path, &error))
}

/// `install_hint` says how to get the compiler, in case that is what is missing.
fn diagnose(error: &BuildError, install_hint: &str) -> Diagnostic {
    let problem = Diagnostic::error(error.to_string());
    match error {
        BuildError::CannotRun { .. } => problem.hint(install_hint),
        BuildError::MissingTarget => problem.hint(format!("run `rustup target add {WASM_TARGET}`")),
        BuildError::Failed { .. } => problem,
    }
}
