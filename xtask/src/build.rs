//! Compiles one of the repository's mods, or the Lua interpreter, to WebAssembly.
//!
//! Every module's stamp covers this file, so it holds only what decides a module's bytes.

use crate::error::{Result, TaskError};
use crate::names::without_library_names;
use crate::repository::{WASM_TARGET_FOLDER, mod_name, root, run_cargo};
use shiver_builder::{CompilerOutput, WASM_TARGET, require_wasm_target, wasm_library_command};
use std::path::{Path, PathBuf};

const PROFILE: &str = "wasm";

/// Lua's parser and its patterns recurse, so the interpreter needs more stack than a mod gets. Its own
/// functions are never shown in a backtrace, so they need no names.
const INTERPRETER_FLAGS: [&str; 2] = ["-Clink-arg=-zstack-size=262144", "-Clink-arg=--strip-all"];

/// A module that the repository builds.
pub struct Target {
    pub name: String,
    package: String,
    /// The files and folders of its own code.
    pub sources: Vec<PathBuf>,
    /// Where the module goes.
    pub path: PathBuf,
    flags: Vec<String>,
}

impl Target {
    pub fn of_mod(folder: &Path) -> Self {
        let name = mod_name(folder);
        Self {
            package: format!("shiver-mod-{name}"),
            name,
            sources: vec![folder.join("code/Cargo.toml"), folder.join("code/src")],
            path: folder.join("mod.wasm"),
            flags: Vec::new(),
        }
    }

    pub fn interpreter() -> Self {
        Self {
            name: "lua".into(),
            package: "shiver-lua".into(),
            sources: vec![root().join("lua")],
            path: root().join("host/lua/interpreter.wasm"),
            flags: INTERPRETER_FLAGS.map(String::from).into(),
        }
    }
}

/// Compiles `target`, and returns its module without a stamp.
///
/// A mod's crate is an ordinary library, so that tests can link it, and cargo can change the type
/// of only one crate in a run. The runs share a target folder, so the SDK is compiled once.
pub fn compile(target: &Target) -> Result<Vec<u8>> {
    require_wasm_target(root(), CompilerOutput::Shown)?;
    let package = &target.package;
    // The modules are committed, so they take no flags from whoever builds them.
    let mut cargo = wasm_library_command(Some(root()), &target.flags);
    cargo
        .args(["--quiet", "--package", package, "--profile", PROFILE])
        .args(["--target-dir", WASM_TARGET_FOLDER]);
    run_cargo(&mut cargo)?;

    let file_name = format!("{}.wasm", package.replace('-', "_"));
    let path = root().join(WASM_TARGET_FOLDER).join(WASM_TARGET).join(PROFILE).join(file_name);
    let module = std::fs::read(&path).map_err(|cause| TaskError::io(&path, cause))?;
    without_library_names(&module)
        .map_err(|cause| TaskError::io(&path, std::io::Error::other(cause.to_string())))
}
