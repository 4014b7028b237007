//! Compiles a mod's `code/` to its `mod.wasm`, or to a shared library.

use super::language::{CodeLanguage, code_files_with_extension};
use super::rustflags::user_rustflags;
use super::source_list::SourceList;
use super::stamp::{current_stamp, recorded_sources};
use super::support_files::update_support_files;
use crate::content::hex;
use crate::diagnostic::Diagnostic;
use crate::disk::write_atomically;
use sha2::{Digest, Sha256};
use shiver_builder::{
    BuildError, CompilerOutput, NATIVE_TARGET, WASM_TARGET, c_dependencies_command,
    c_module_command, listed_dependencies, native_library_command, require_wasm_target, run_tool,
    wasm_cargo, wasm_library_command,
};
use std::path::{Path, PathBuf};
use std::process::Command;

const INSTALL_RUST: &str = "install Rust from https://rustup.rs";
const INSTALL_CLANG: &str = "install clang and lld; on Debian, `apt install clang lld`";
/// The files in a mod's folder, or in its `code/`, that tell cargo how to build.
const CARGO_FILES: [&str; 3] = ["Cargo.toml", "Cargo.lock", ".cargo/config.toml"];

struct CompiledModule {
    bytes: Vec<u8>,
    /// The files that went into it, as absolute paths.
    sources: Vec<PathBuf>,
}

struct BuiltLibrary {
    path: PathBuf,
    /// The `Cargo.toml` of each crate that went into it from a folder on this machine.
    manifests: Vec<PathBuf>,
}

/// Builds the mod in `folder`. With `show_output` the compiler's messages go to standard error, and
/// otherwise they go into the error that is returned.
pub fn build(folder: &Path, show_output: bool) -> Result<(), Diagnostic> {
    update_support_files(folder)?;
    let Some(language) = CodeLanguage::of(folder) else { return Ok(()) };
    let real_folder = real_path(folder)?;
    // The hashes are taken first, so that an edit during the build leaves the module stale.
    let stamp = current_stamp(folder);
    let before_build = recorded_sources(folder).refreshed(folder);

    let output = compiler_output(show_output);
    let CompiledModule { mut bytes, sources } = match language {
        CodeLanguage::Rust => compile_rust(&real_folder, output)?,
        CodeLanguage::C => compile_c(folder, &real_folder, output)?,
    };
    SourceList::new(&real_folder, sources, &before_build).append_to(&mut bytes);
    stamp.append_to(&mut bytes);
    write_atomically(&folder.join("mod.wasm"), &bytes)
}

/// Builds the Rust mod in `folder` as a shared library, and returns its path.
pub fn build_native(folder: &Path, show_output: bool) -> Result<PathBuf, Diagnostic> {
    let folder = real_path(folder)?;
    let flags = user_rustflags(Command::new("cargo"), NATIVE_TARGET, &folder.join("code"))
        .map_err(|error| diagnose(&error, INSTALL_RUST))?;
    let mut cargo = native_library_command(&flags);
    cargo.env("CARGO_PROFILE_RELEASE_DEBUG", "full").env("CARGO_PROFILE_RELEASE_STRIP", "none");
    Ok(build_library(cargo, &folder, compiler_output(show_output))?.path)
}

fn compiler_output(show_output: bool) -> CompilerOutput {
    if show_output { CompilerOutput::Shown } else { CompilerOutput::Captured }
}

/// The absolute path that cargo gives `folder` when it runs there.
fn real_path(folder: &Path) -> Result<PathBuf, Diagnostic> {
    let path = if cfg!(windows) { std::path::absolute(folder) } else { folder.canonicalize() };
    path.map_err(|error| Diagnostic::io("read", folder, &error))
}

fn compile_rust(folder: &Path, output: CompilerOutput) -> Result<CompiledModule, Diagnostic> {
    require_wasm_target(folder, output).map_err(|error| diagnose(&error, INSTALL_RUST))?;
    let code_folder = folder.join("code");
    let flags = user_rustflags(wasm_cargo(), WASM_TARGET, &code_folder)
        .map_err(|error| diagnose(&error, INSTALL_RUST))?;
    let mut cargo = wasm_library_command(None, &flags);
    cargo
        .env("CARGO_PROFILE_RELEASE_PANIC", "abort")
        .env("CARGO_PROFILE_RELEASE_LTO", "true")
        .env("CARGO_PROFILE_RELEASE_DEBUG", "limited")
        // Cargo lists the sources under this folder by relative paths, and none is under it.
        .env("CARGO_BUILD_DEP_INFO_BASEDIR", "Cargo.toml/none");
    let library = build_library(cargo, folder, output)?;

    let makefile = read_file(&library.path.with_extension("d"))?;
    let mut sources = listed_dependencies(&String::from_utf8_lossy(&makefile));
    sources.extend(library.manifests);
    for name in CARGO_FILES {
        sources.extend([folder.join(name), code_folder.join(name)]);
    }
    // Cargo takes a build script that does not name its inputs to depend on all of its crate.
    let build_script = std::fs::read_to_string(code_folder.join("build.rs"));
    if build_script.is_ok_and(|script| !script.contains("rerun-if-")) {
        sources.push(code_folder);
    }
    Ok(CompiledModule { bytes: read_file(&library.path)?, sources })
}

/// Runs `cargo` on the crate of the mod in `folder`.
fn build_library(
    mut cargo: Command,
    folder: &Path,
    output: CompilerOutput,
) -> Result<BuiltLibrary, Diagnostic> {
    cargo
        .current_dir(folder.join("code"))
        .args(["--release", "--message-format=json-render-diagnostics"])
        // Cargo goes by names and dates, so it would miss a file that is replaced by an older one,
        // and in a shared target folder it would take the build of another copy of the mod for this
        // one's. It builds again when an argument changes.
        .args(["--", "--cfg", &format!("shiver_{}", hash_of_code(folder))]);
    let messages = run_tool(&mut cargo, output).map_err(|error| diagnose(&error, INSTALL_RUST))?;

    let mut last_artifact = None;
    let mut manifests = Vec::new();
    for line in messages.split(|&byte| byte == b'\n') {
        let message: serde_json::Value = serde_json::from_slice(line).unwrap_or_default();
        let Some(artifact) = message["filenames"][0].as_str() else { continue };
        // The mod's own crate is built after its dependencies.
        last_artifact = Some(PathBuf::from(artifact));
        if message["package_id"].as_str().is_some_and(|id| id.starts_with("path+")) {
            manifests.extend(message["manifest_path"].as_str().map(PathBuf::from));
        }
    }
    match last_artifact {
        Some(path) => Ok(BuiltLibrary { path, manifests }),
        None => Err(Diagnostic::error("cargo built nothing").hint("code/ must be a library crate")),
    }
}

/// A hash of where the mod is, and of all that is known to go into its module.
fn hash_of_code(folder: &Path) -> String {
    let hash = Sha256::new()
        .chain_update(folder.as_os_str().as_encoded_bytes())
        .chain_update(current_stamp(folder).as_bytes())
        .chain_update(recorded_sources(folder).refreshed(folder).text());
    hex(&hash.finalize())
}

/// The compiler's messages name the files under `folder`, which is as the user wrote it.
fn compile_c(
    folder: &Path,
    real_folder: &Path,
    output: CompilerOutput,
) -> Result<CompiledModule, Diagnostic> {
    let scratch = tempfile::tempdir()
        .map_err(|error| Diagnostic::io("write in", &std::env::temp_dir(), &error))?;
    let module_path = scratch.path().join("mod.wasm");
    let mut clang = c_module_command(&code_files_with_extension(folder, "c"), folder, &module_path);
    run_tool(&mut clang, output).map_err(|error| diagnose(&error, INSTALL_CLANG))?;

    let mut clang = c_dependencies_command(&code_files_with_extension(real_folder, "c"));
    let makefile = run_tool(&mut clang, output).map_err(|error| diagnose(&error, INSTALL_CLANG))?;
    let sources = listed_dependencies(&String::from_utf8_lossy(&makefile));
    Ok(CompiledModule { bytes: read_file(&module_path)?, sources })
}

fn read_file(path: &Path) -> Result<Vec<u8>, Diagnostic> {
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
